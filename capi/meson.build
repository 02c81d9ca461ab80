capi_sources = []
subdir('nodelib')
subdir('nodal')
if get_option('gnn')
  subdir('gnn')
endif

# The version script alone decides what is exported. No -Bsymbolic: programs compare exported function
# pointers and assign to exported variables, also from executables that hold their own copies.
version_script = meson.current_source_dir() / 'nodal.map'
libnodal = shared_library(
  'nodal', capi_sources,
  objects: core.extract_all_objects(recursive: false),
  include_directories: [source_root, public_headers],
  dependencies: [core_dependencies, gsl],
  cpp_args: '-fvisibility-inlines-hidden',
  link_args: '-Wl,--version-script=' + version_script,
  link_depends: version_script,
  version: meson.project_version(),
  install: true,
)

nodal_dep = declare_dependency(link_with: libnodal, include_directories: public_headers, dependencies: [gsl, libm])

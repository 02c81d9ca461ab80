nodelib_version = '1.31.2'

capi_sources = []
version_scripts = []
link_arguments = []
foreach interface : ['nodelib', 'nodal'] + (get_option('gnn') ? ['gnn'] : [])
  subdir(interface)
  version_scripts += meson.current_source_dir() / interface / 'exports.map'
  link_arguments += '-Wl,--version-script=' + version_scripts[-1]
endforeach

# The version scripts alone decide what is exported. No -Bsymbolic: programs compare exported function
# pointers and assign to exported variables, also from executables that hold their own copies.
libnodal = shared_library(
  'nodal', capi_sources,
  objects: core.extract_all_objects(recursive: false),
  include_directories: [source_root, public_headers],
  dependencies: [core_dependencies, gsl], # in this order, so that OpenBLAS is searched before GSL's slow CBLAS
  cpp_args: '-fvisibility-inlines-hidden',
  link_args: link_arguments,
  link_depends: version_scripts,
  version: meson.project_version(),
  install: true,
)

# The same objects, so that nothing is compiled twice.
libnodal_static = static_library('nodal', objects: libnodal.extract_all_objects(recursive: true), install: true)

# What a project gets when nodal is its subproject: the same three names as from pkg-config.
library_dep = declare_dependency(link_with: libnodal, include_directories: public_headers)
nodelib_dep = declare_dependency(
  include_directories: legacy_headers, dependencies: [library_dep, libm], version: nodelib_version,
)
nodal_dep = declare_dependency(dependencies: [library_dep, gsl, libm])
meson.override_dependency('nodal', library_dep)
meson.override_dependency('nodelib', nodelib_dep)
if get_option('gnn')
  meson.override_dependency('libgnn', nodal_dep)
endif

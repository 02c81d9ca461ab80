project(
  'nodal', 'c', 'cpp',
  version: '1.0.0',
  meson_version: '>=1.0.0',
  default_options: ['buildtype=release', 'cpp_std=c++20', 'c_std=gnu17', 'warning_level=2'],
)

# Only the kernels fuse multiplies and adds, explicitly, so that a seed gives the same draws on every processor.
add_project_arguments('-ffp-contract=off', language: ['c', 'cpp'])
add_project_arguments('-Wmissing-declarations', language: 'cpp')

libm = meson.get_compiler('c').find_library('m')
threads = dependency('threads')
core_dependencies = [dependency('openblas'), dependency('lapacke'), dependency('libhwy'), threads, libm]
gsl = get_option('gnn') ? dependency('gsl') : declare_dependency()

public_headers = include_directories('include')
source_root = include_directories('.')

subdir('lib')
subdir('capi')

check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif

project(
  'nodal', 'c', 'cpp',
  version: '1.0.0',
  meson_version: '>=1.0.0',
  default_options: ['buildtype=release', 'cpp_std=c++20', 'c_std=gnu17', 'warning_level=2'],
)

# Only the kernels fuse multiplies and adds, explicitly, so that a seed gives the same draws on every processor.
add_project_arguments('-ffp-contract=off', language: ['c', 'cpp'])
add_project_arguments('-Wmissing-declarations', language: 'cpp')
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: ['c', 'cpp'])
endif

libm = meson.get_compiler('c').find_library('m')
threads = dependency('threads')
openblas = dependency('openblas')
lapacke = dependency('lapacke')
highway = dependency('libhwy')
core_dependencies = [openblas, lapacke, highway, threads, libm]
gsl = get_option('gnn') ? dependency('gsl') : declare_dependency()

fs = import('fs')
source_root = include_directories('.')

subdir('include')
subdir('lib')
subdir('capi')
subdir('pkgconfig')
subdir('man')

check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif

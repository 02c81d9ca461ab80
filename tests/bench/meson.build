# run.py builds these on demand. The plain loops are compiled with -O2, whatever the library's level.
on_demand = {'build_by_default': false, 'override_options': ['optimization=2']}
cc = meson.get_compiler('c')

problem_dep = declare_dependency(
  link_with: static_library('bench-problem', 'problem.c', dependencies: nodal_dep, kwargs: on_demand),
  dependencies: nodal_dep,
)
executable(
  'bench-machine', 'machine.cpp',
  include_directories: source_root, link_with: core, dependencies: core_dependencies, kwargs: on_demand,
)
executable('bench-nodal', 'peer_nodal.c', dependencies: problem_dep, kwargs: on_demand)

fann = cc.find_library('doublefann', has_headers: 'doublefann.h', required: false)
if fann.found()
  executable('bench-fann', 'peer_fann.c', dependencies: [problem_dep, fann], kwargs: on_demand)
endif
libsvm = cc.find_library('svm', has_headers: 'libsvm/svm.h', required: false)
if libsvm.found()
  executable('bench-svm', 'svm.c', dependencies: [nodal_dep, libsvm], kwargs: on_demand)
endif

# run.py builds these on demand. The plain loops are compiled with -O2, whatever the library's level.
on_demand = {'build_by_default': false, 'override_options': ['optimization=2']}
cc = meson.get_compiler('c')

problem_dep = declare_dependency(
  link_with: static_library(
    'bench-plain', 'problem.c', 'net.c', 'plain_net.c', 'plain_train.c', 'plain_direct.c', 'plain_files.c',
    dependencies: nodal_dep, kwargs: on_demand,
  ),
  dependencies: nodal_dep,
)
executable(
  'bench-machine', 'machine.cpp',
  include_directories: source_root, link_with: core, dependencies: core_dependencies, kwargs: on_demand,
)
executable('bench-nodal', 'peer_nodal.c', dependencies: problem_dep, kwargs: on_demand)
executable('bench-large-file', 'large_file.c', dependencies: problem_dep, kwargs: on_demand)

# libgnn programs link GSL's slow CBLAS, so this one does too.
gnn_rows_dep = not get_option('gnn') ? [] : declare_dependency(
  sources: 'sweep_gnn.c',
  compile_args: '-DWITH_GNN',
  link_args: '-Wl,--push-state,--no-as-needed,-lgslcblas,--pop-state',
)
executable(
  'bench-sweep', 'sweep.c', 'sweep_nodelib.c', 'sweep_sets.c', 'sweep_nodal.c',
  dependencies: [problem_dep, gnn_rows_dep], kwargs: on_demand,
)

fann = cc.find_library('doublefann', has_headers: 'doublefann.h', required: false)
if fann.found()
  executable('bench-fann', 'peer_fann.c', dependencies: [problem_dep, fann], kwargs: on_demand)
endif
libsvm = cc.find_library('svm', has_headers: 'libsvm/svm.h', required: false)
if libsvm.found()
  executable('bench-svm', 'svm.c', dependencies: [nodal_dep, libsvm], kwargs: on_demand)
endif

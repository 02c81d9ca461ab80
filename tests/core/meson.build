core_suites = [
  'curvature',
  'damped_steps',
  'directions',
  'line_search',
  'updates',
  'text_files',
  'text_table',
  'decompositions',
  'tree_kernels',
]
foreach name : core_suites
  test(name, executable(name, name + '.cpp', dependencies: core_test_dep), suite: 'core', timeout: 120)
endforeach

# DatasetRows belongs to a facade and is not exported, so its suite links the library's objects.
test(
  'dataset_rows',
  executable(
    'dataset_rows', 'dataset_rows.cpp',
    objects: libnodal.extract_objects(capi_sources),
    include_directories: public_headers,
    dependencies: [core_test_dep, gsl],
  ),
  suite: 'core', timeout: 120,
)

# Each instruction set that the kernels are built for. One that the processor lacks reports a skip.
simd_targets = {'x86_64': ['AVX3', 'AVX2', 'SSE4', 'SCALAR'], 'aarch64': ['NEON']}.get(host_machine.cpu_family(), [])
foreach name : ['clustering', 'least_squares', 'svm_solver', 'vector_kernels']
  program = executable(name, name + '.cpp', dependencies: core_test_dep)
  test(name, program, suite: 'core', timeout: 120)
  foreach target : simd_targets
    test(name + '_' + target, program, env: {'NODAL_SIMD': target}, suite: 'core', timeout: 120)
  endforeach
endforeach

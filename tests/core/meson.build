core_suites = [
  'damped_steps',
  'directions',
  'line_search',
  'updates',
  'text_files',
  'text_table',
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
vector_kernels = executable('vector_kernels', 'vector_kernels.cpp', dependencies: core_test_dep)
test('vector_kernels', vector_kernels, suite: 'core', timeout: 120)
svm_solver = executable('svm_solver', 'svm_solver.cpp', dependencies: core_test_dep)
test('svm_solver', svm_solver, suite: 'core', timeout: 120)
foreach target : simd_targets
  test('vector_kernels_' + target, vector_kernels, env: {'NODAL_SIMD': target}, suite: 'core', timeout: 120)
  test('svm_solver_' + target, svm_solver, env: {'NODAL_SIMD': target}, suite: 'core', timeout: 120)
endforeach

core_suites = [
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

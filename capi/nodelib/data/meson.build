capi_sources += files(
  'dataset.cpp',
  'dataset_rows.cpp',
  'fifo_set.cpp',
  'file_set.cpp',
  'matrix_set.cpp',
  'series.cpp',
  'subsets.cpp',
  'union_set.cpp',
)

capi_sources += files(
  'builders.cpp',
  'dense.cpp',
  'kmeans.cpp',
  'solvers.cpp',
  'svd.cpp',
)

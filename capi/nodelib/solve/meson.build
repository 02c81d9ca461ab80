capi_sources += files(
  'dense.cpp',
  'kmeans.cpp',
  'svd.cpp',
)

core_sources += files(
  'kmeans.cpp',
  'points.cpp',
  'statistics.cpp',
)

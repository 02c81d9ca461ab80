core_sources += files(
  'bracket.cpp',
  'differences.cpp',
  'directions.cpp',
  'levenberg_marquardt.cpp',
  'narrowing.cpp',
  'penalty.cpp',
  'quasi_newton.cpp',
  'updates.cpp',
  'wolfe.cpp',
)

core_sources += files(
  'bracket.cpp',
  'differences.cpp',
  'directions.cpp',
  'inverse_update.cpp',
  'levenberg_marquardt.cpp',
  'narrowing.cpp',
  'penalty.cpp',
  'quasi_newton.cpp',
  'updates.cpp',
  'wolfe.cpp',
)

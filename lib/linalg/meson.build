core_sources += files(
  'cholesky.cpp',
  'elementwise.cpp',
  'functions.cpp',
  'losses.cpp',
  'pair_scans.cpp',
  'product.cpp',
  'serial_blas.cpp',
  'simd.cpp',
  'small_product.cpp',
  'threads.cpp',
)

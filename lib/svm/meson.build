core_sources += files('kernel.cpp', 'kernel_matrix.cpp', 'row_cache.cpp', 'solver.cpp')

core_sources += files('error.cpp', 'format.cpp')

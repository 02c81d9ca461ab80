capi_sources += files('report.cpp', 'vectors.cpp')
subdir('nodes')
subdir('training')

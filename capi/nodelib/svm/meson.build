capi_sources += files('files.cpp', 'model.cpp', 'smorch.cpp')

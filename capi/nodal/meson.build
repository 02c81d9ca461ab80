capi_sources += files('conversion.cpp', 'models.cpp', 'options.cpp', 'status.cpp')

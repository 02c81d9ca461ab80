capi_sources += files()

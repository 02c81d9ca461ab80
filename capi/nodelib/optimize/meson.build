capi_sources += files('damped_engine.cpp', 'engines.cpp', 'evaluation.cpp', 'optimizer.cpp', 'searches.cpp')

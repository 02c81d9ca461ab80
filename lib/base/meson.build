core_sources += files('error.cpp', 'format.cpp', 'shared_state.cpp')

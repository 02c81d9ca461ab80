core_sources += files('input.cpp', 'numbers.cpp', 'output.cpp', 'table.cpp')

capi_sources += files(
  'array.cpp', 'array_storage.cpp', 'blocks.cpp', 'misc.cpp', 'random.cpp', 'tracking.cpp', 'ulog.cpp', 'xalloc.cpp',
)

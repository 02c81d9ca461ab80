capi_sources += files(
  'array.cpp', 'array_storage.cpp', 'blocks.cpp', 'hash.cpp', 'list.cpp', 'misc.cpp', 'options.cpp', 'random.cpp',
  'scan.cpp', 'tracking.cpp', 'ulog.cpp', 'xalloc.cpp',
)

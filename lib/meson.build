core_sources = []
foreach part : ['base', 'linalg', 'text', 'data', 'net', 'train', 'svm', 'model']
  subdir(part)
endforeach

core = static_library(
  'nodal-core', core_sources,
  include_directories: source_root,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
)

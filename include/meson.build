public_headers = include_directories('.')
legacy_headers = include_directories('nodal-legacy')

install_subdir(
  meson.current_source_dir(),
  install_dir: get_option('includedir'),
  strip_directory: true,
  exclude_files: ['meson.build'] + (get_option('gnn') ? [] : ['libgnn.h']),
  exclude_directories: get_option('gnn') ? [] : ['libgnn'],
  install_tag: 'devel',
)

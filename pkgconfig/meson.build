pkgconfig = import('pkgconfig')

# Plain flags, where Requires.private would ask for static builds of these libraries and of all that they use.
system_libraries = {'openblas': openblas, 'lapacke': lapacke, 'hwy': highway}
if get_option('gnn')
  system_libraries += {'gsl': gsl}
endif
private_flags = []
foreach name, library : system_libraries
  private_flags += ['-L' + library.get_variable('libdir'), '-l' + name]
endforeach

pkgconfig.generate(
  name: 'nodal',
  description: 'Small and medium neural networks',
  libraries: ['-L${libdir}', '-lnodal'],
  libraries_private: private_flags + ['-lstdc++', '-lm', '-pthread'],
)

# Old link lines find nodal under the old names. These stay out of libdir, where libnode.so belongs to Node.js.
legacy_folder = 'nodal-legacy'
foreach name : ['node', 'nle'] + (get_option('gnn') ? ['gnn'] : [])
  foreach suffix : ['.so', '.a']
    install_symlink(
      'lib' + name + suffix,
      pointing_to: '..' / 'libnodal' + suffix,
      install_dir: get_option('libdir') / legacy_folder,
      install_tag: 'devel',
    )
  endforeach
endforeach

pkgconfig.generate(
  name: 'nodelib',
  description: 'The NODElib interface of nodal',
  version: nodelib_version,
  requires: 'nodal',
  subdirs: legacy_folder,
  libraries: ['-L${libdir}' / legacy_folder, '-lm'],
)

if get_option('gnn')
  pkgconfig.generate(
    name: 'libgnn',
    description: 'The libgnn interface of nodal',
    requires: ['nodal', 'gsl'],
    libraries: '-L${libdir}' / legacy_folder,
  )
  configure_file(
    input: 'libgnn-config.in',
    output: 'libgnn-config',
    configuration: {
      'version': meson.project_version(),
      'prefix': get_option('prefix'),
      'includedir': get_option('prefix') / get_option('includedir'),
      'legacy_libdir': get_option('prefix') / get_option('libdir') / legacy_folder,
    },
    install_dir: get_option('bindir'),
    install_mode: 'rwxr-xr-x',
    install_tag: 'devel',
  )
endif

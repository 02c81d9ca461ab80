if get_option('gnn')
  sunspots = executable(
    'sunspots', 'sunspots.c',
    c_args: '-DSUNSPOTS_FILE="@0@"'.format(meson.current_source_dir() / 'sunspots.txt'),
    dependencies: nodal_dep,
  )
  test(
    'sunspots', executable('sunspots_report', 'sunspots_report.c', dependencies: test_dep),
    env: {'SUNSPOTS': sunspots.full_path()}, depends: sunspots, suite: 'examples', timeout: 300,
  )
endif

# A sanitized library cannot be loaded by programs that are not.
foreach language : sanitized ? [] : ['python', 'fortran']
  test(
    language, find_program('other-languages'), args: [language, fs.parent(libnodal.full_path())],
    depends: libnodal, suite: 'examples', timeout: 120,
  )
endforeach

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

core_sources += files(
  'activations.cpp',
  'curvature.cpp',
  'distance.cpp',
  'dual.cpp',
  'evaluate.cpp',
  'graph.cpp',
  'links.cpp',
  'loss.cpp',
  'sweep.cpp',
  'tile.cpp',
  'topology.cpp',
)

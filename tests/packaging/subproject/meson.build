# A project that gets nodal through subprojects/nodal.wrap.
project('forecast', 'c')

executable('sunspots', 'sunspots.c', dependencies: [dependency('nodal'), dependency('libgnn')])
executable('nn_only', 'nn_only.c', dependencies: dependency('nodelib', version: '>=1.31'))

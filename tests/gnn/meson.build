gnn_support = static_library('gnn-support', 'handler.c', 'problems.c', 'trees.c', dependencies: interface_test_dep)

gnn_suites = [
  'gnn_criteria',
  'gnn_data',
  'gnn_evaluation',
  'gnn_lines',
  'gnn_trainers',
  'gnn_utilities',
  'node_derivatives',
  'node_parameters',
  'node_translation',
  'node_trees',
  'node_values',
]
foreach name : gnn_suites
  suite = executable(name, name + '.c', link_with: gnn_support, dependencies: interface_test_dep)
  test(name, suite, suite: 'gnn', timeout: 120)
endforeach

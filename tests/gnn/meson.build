gnn_suites = [
]
foreach name : gnn_suites
  test(name, executable(name, name + '.c', dependencies: interface_test_dep), suite: 'gnn', timeout: 120)
endforeach

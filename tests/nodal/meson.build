nodal_suites = [
]
foreach name : nodal_suites
  test(name, executable(name, name + '.c', dependencies: interface_test_dep), suite: 'nodal', timeout: 120)
endforeach

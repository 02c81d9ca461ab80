nodelib_suites = [
]
foreach name : nodelib_suites
  test(name, executable(name, name + '.c', dependencies: interface_test_dep), suite: 'nodelib', timeout: 120)
endforeach

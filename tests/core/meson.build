core_suites = [
]
foreach name : core_suites
  test(name, executable(name, name + '.cpp', dependencies: core_test_dep), suite: 'core', timeout: 120)
endforeach

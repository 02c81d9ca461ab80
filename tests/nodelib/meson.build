nodelib_suites = [
  'random_nets',
  'tiled_passes',
  'user_links',
  'net_refusals',
  'optimizer',
  'optimizer_on_nets',
  'arrays',
  'command_lines',
  'hash_and_scan',
  'messages_and_blocks',
  'data_sets',
  'svm_interface',
  'solvers',
]
foreach name : nodelib_suites
  test(name, executable(name, name + '.c', dependencies: interface_test_dep), suite: 'nodelib', timeout: 120)
endforeach

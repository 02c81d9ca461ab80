# Every build replays each target's seeds. To fuzz, in a folder where the target may write its files:
#   CC=clang CXX=clang++ meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
#   ninja -C build-fuzz fuzzers && cd build-fuzz && mkdir corpus
#   tests/fuzz/fuzz-net_file -max_total_time=600 -rss_limit_mb=2048 corpus ../tests/fuzz/seeds/net_file
fuzz_targets = {
  'model_file': ['model_file.c', interface_test_dep],
  'net_file': [['net_file.c', 'net_checks.c'], interface_test_dep],
  'net_formats': [['net_formats.c', 'net_checks.c'], interface_test_dep],
  'svm_model': ['svm_model.c', interface_test_dep],
  'text_table': ['text_table.cpp', core_test_dep],
}

fuzzers = []
foreach name, target : fuzz_targets
  seeds = '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'seeds' / name)
  replay = executable('replay-' + name, 'replay.c', target[0], c_args: seeds, dependencies: target[1])
  test('replay_' + name, replay, suite: 'fuzz', timeout: 120)
  if get_option('fuzz')
    fuzzers += executable('fuzz-' + name, target[0], link_args: '-fsanitize=fuzzer', dependencies: target[1])
  endif
endforeach
if get_option('fuzz')
  alias_target('fuzzers', fuzzers)
endif

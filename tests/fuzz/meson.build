# libFuzzer targets. They need clang, and a build of the library that reports its coverage:
#   export CC=clang CXX=clang++ CXXFLAGS=-fsanitize=fuzzer-no-link
#   meson setup build-fuzz -Db_sanitize=address,undefined -Db_lundef=false
#   ninja -C build-fuzz tests/fuzz/fuzz-svm_model
if meson.get_compiler('c').get_id() == 'clang'
  foreach name : ['svm_model']
    executable(
      'fuzz-' + name, name + '.c',
      c_args: '-fsanitize=fuzzer', link_args: '-fsanitize=fuzzer',
      dependencies: nodal_dep,
      build_by_default: false,
    )
  endforeach
endif

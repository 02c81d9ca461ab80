model_problems = static_library('model-problems', 'model_problems.c', dependencies: interface_test_dep)
foreach name : ['model_conversion', 'model_files', 'model_fitting', 'model_prediction', 'model_pruning', 'model_refusals']
  test(
    name, executable(name, name + '.c', link_with: model_problems, dependencies: interface_test_dep),
    env: {'VERSION_1_MODEL': meson.current_source_dir() / 'version-1.nodal'}, suite: 'nodal', timeout: 240,
  )
endforeach

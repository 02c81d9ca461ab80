include_folder = meson.project_source_root() / 'include'
with_gnn = get_option('gnn').to_string()

# Sanitizers add constructors of their own, and change nothing about the headers.
if not sanitized
  test(
    'binary', python,
    args: [
      files('binary.py'), '--shared', libnodal, '--static', libnodal_static, '--scripts', version_scripts,
      '--include', include_folder, '--gnn', with_gnn, '--compiler', meson.get_compiler('c').cmd_array(),
    ],
    suite: 'abi', timeout: 120,
  )
  foreach name, commands : {'gcc': ['gcc'], 'clang': ['clang-19', 'clang']}
    compiler = find_program(commands, required: false, disabler: true)
    test(
      'headers_' + name, python, args: [files('headers.py'), include_folder, with_gnn, compiler.full_path()],
      suite: 'abi', timeout: 600,
    )
  endforeach
endif

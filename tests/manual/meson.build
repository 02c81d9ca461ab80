mandoc = find_program('mandoc', required: false, disabler: true)
test('lint', mandoc, args: ['-Tlint', '-Wwarning', manual], suite: 'manual')
test('pages', python, args: [files('pages.py'), libnodal, manual], suite: 'manual')

# Every example that has a main function is built and run.
escapes = {'\\-': '-', '\\&': '', '\\(aq': '\'', '\\(dq': '"', '\\(ha': '^', '\\(ti': '~', '\\e': '\\'}
examples = {}
foreach page : pages
  number = 0
  foreach piece : fs.read(meson.project_source_root() / 'man' / page).split('\n.EX\n')
    if piece.contains('\n.EE\n')
      number += 1
      code = piece.split('\n.EE\n')[0]
      foreach escape, character : escapes
        code = code.replace(escape, character)
      endforeach
      examples += {f'@page@-@number@': code}
    endif
  endforeach
endforeach
number = 0
foreach piece : fs.read(meson.project_source_root() / 'README.md').split('\n```')
  if piece.startswith('c\n')
    number += 1
    examples += {f'README-@number@': piece.substring(2)}
  endif
endforeach

foreach origin, code : examples
  if code.contains(' main(') and (get_option('gnn') or not code.contains('<libgnn'))
    fields = {'origin': origin, 'code': code}
    source = configure_file(input: 'example.c.in', output: origin + '.c', configuration: fields)
    program = executable(origin, source, dependencies: [nodal_dep, nodelib_dep, threads])
    # One at a time, since two examples may write files of the same name.
    test(origin, program, workdir: meson.current_build_dir(), is_parallel: false, suite: 'manual')
  endif
endforeach

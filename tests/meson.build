test_main = static_library('test-main', 'support/main.c', dependencies: check)
test_dep = declare_dependency(link_with: test_main, include_directories: source_root, dependencies: [check, libm])

# Suites of the C interfaces link the shared library, as programs do. Those in core/ look inside.
interface_test_dep = declare_dependency(dependencies: [test_dep, nodal_dep, threads])
core_test_dep = declare_dependency(link_with: core, dependencies: [test_dep, core_dependencies])

python = find_program('python3')
sanitized = get_option('b_sanitize') != 'none'

foreach part : ['core', 'nodelib', 'nodal', 'conformance', 'examples', 'bench', 'fuzz', 'host', 'abi', 'manual']
  subdir(part)
endforeach
if get_option('gnn')
  subdir('gnn')
endif

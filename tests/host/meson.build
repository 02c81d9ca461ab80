thread_sanitized = get_option('b_sanitize') == 'thread'
host_dep = declare_dependency(
  compile_args: [
    '-D_GNU_SOURCE',
    '-DWITH_GNN=@0@'.format(get_option('gnn').to_int()),
    '-DSANITIZED=@0@'.format(sanitized.to_int()),
    '-DTHREAD_SANITIZED=@0@'.format(thread_sanitized.to_int()),
  ],
  include_directories: source_root,
  dependencies: threads,
)
jobs = shared_library('jobs', 'jobs.c', dependencies: [host_dep, nodal_dep])

# Threads even on one processor. OpenBLAS starts none unless a test asks it to.
host_environment = {
  'NODAL_NUM_THREADS': '3',
  'OPENBLAS_NUM_THREADS': '1',
  'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0', # or freed blocks would count as in use
  'PLUGIN': jobs.full_path(),
}

host_suites = {'unloading': executable('unloading', 'unloading.c', dependencies: [host_dep, test_dep])}

# ThreadSanitizer lets the child of a threaded process start no thread.
foreach name : ['concurrency', 'decimal_comma', 'own_threads', 'settings'] + (thread_sanitized ? [] : ['forking'])
  program = executable(name, name + '.c', link_with: jobs, dependencies: [host_dep, interface_test_dep, openblas])
  host_suites += {name: program}
endforeach

# ThreadSanitizer needs the allocator for itself.
if not thread_sanitized
  allocator = static_library('failing-allocator', 'failing_allocator.cpp', dependencies: [host_dep, check])
  foreach name : ['nodelib_memory', 'nodal_memory'] + (get_option('gnn') ? ['gnn_memory'] : [])
    program = executable(
      name, name + '.c',
      link_whole: allocator, link_with: jobs, dependencies: [host_dep, interface_test_dep],
    )
    host_suites += {name: program}
  endforeach
endif

foreach name, program : host_suites
  test(name, program, env: host_environment, depends: jobs, suite: 'host', timeout: 300)
endforeach

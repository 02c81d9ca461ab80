// The library's one thread pool, and its truce with OpenBLAS's.
#pragma once

#include "lib/base/function_ref.h"

#include <cstddef>

namespace nodal {

// NODAL_NUM_THREADS if set, otherwise the processors that the process may run on. Starts no thread.
std::size_t thread_count();

// Calls body(task, worker) once for each task, with worker < workers; no two calls at a time have the same
// worker. The caller is worker 0, and does everything itself if the pool is busy. Rethrows a body's exception.
// For repeatable results, let the problem alone decide what the tasks are.
void parallel_for(std::size_t tasks, std::size_t workers, FunctionRef<void(std::size_t, std::size_t)> body);

// Holds OpenBLAS to one thread, a process-wide setting, until the last such object goes. Every BLAS or LAPACK
// call is made under one: OpenBLAS's threads would compete with ours and change the last bits of results.
// A fork waits until there are none and admits no more, so never nest them, and run no task or callback under one.
class SerialBlas {
public:
  SerialBlas();
  ~SerialBlas();
  SerialBlas(const SerialBlas &) = delete;
  SerialBlas &operator=(const SerialBlas &) = delete;
};

} // namespace nodal

#include "lib/linalg/threads.h"

#include <cblas.h>

#include <mutex>
#include <pthread.h>
#include <unistd.h>

namespace nodal {
namespace {

constinit std::mutex entrance, mutex;
constinit int holders = 0, hosts_setting = 1;

bool is_held() {
  const std::lock_guard lock(mutex);
  return holders > 0;
}

// A fork in the middle of a call could leave the child with OpenBLAS's allocator locked for ever.
void wait_for_calls_to_end() {
  entrance.lock();
  while (is_held()) usleep(50);
}

void admit_calls() { entrance.unlock(); }

} // namespace

SerialBlas::SerialBlas() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(wait_for_calls_to_end, admit_calls, admit_calls); });

  const std::lock_guard admitted(entrance), lock(mutex);
  if (holders++ > 0) return;
  hosts_setting = openblas_get_num_threads();
  if (hosts_setting != 1) openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  const std::lock_guard lock(mutex);
  if (--holders == 0 && hosts_setting != 1) openblas_set_num_threads(hosts_setting);
}

} // namespace nodal

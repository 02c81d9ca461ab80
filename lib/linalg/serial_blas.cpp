#include "lib/linalg/threads.h"

#include <cblas.h>

#include <mutex>
#include <pthread.h>

namespace nodal {
namespace {

constinit std::mutex mutex;
constinit int holders = 0, hosts_setting = 1;

void restore() {
  if (hosts_setting != 1) openblas_set_num_threads(hosts_setting);
}

// The threads that held the setting do not exist in the child of a fork.
void release_in_child() {
  if (holders > 0) restore();
  holders = 0;
  mutex.unlock();
}

} // namespace

SerialBlas::SerialBlas() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, release_in_child); });

  const std::lock_guard lock(mutex);
  if (holders++ > 0) return;
  hosts_setting = openblas_get_num_threads();
  if (hosts_setting != 1) openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  const std::lock_guard lock(mutex);
  if (--holders == 0) restore();
}

} // namespace nodal

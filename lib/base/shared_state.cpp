#include "lib/base/shared_state.h"

#include <mutex>
#include <pthread.h>

namespace nodal {
namespace {

constinit std::mutex mutex;
constinit thread_local int depth = 0;

void lock() {
  if (depth++ == 0) mutex.lock();
}

void unlock() {
  if (--depth == 0) mutex.unlock();
}

} // namespace

SharedStateLock::SharedStateLock() noexcept {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(lock, unlock, unlock); });
  lock();
}

SharedStateLock::~SharedStateLock() { unlock(); }

} // namespace nodal

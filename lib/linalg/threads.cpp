// A small pool of our own: OpenMP hangs after fork and crashes on dlclose, and hosts do both.
#include "lib/linalg/threads.h"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <new>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace nodal {
namespace {

using std::size_t;

constexpr size_t max_threads = 64;

// Long enough to bridge the gap between two passes of a training run. Waking a thread takes about as long.
constexpr long spin_nanoseconds = 50'000;

template <class Condition> bool spin_until(const Condition &condition) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000LL + time.tv_nsec;
  };
  if (condition()) return true;
  for (const auto end = now() + spin_nanoseconds; now() < end;)
    if (condition()) return true;
  return false;
}

// Lets a thread wait for a condition on atomics: first spinning, then asleep.
class Signal {
public:
  template <class Condition> void wait(const Condition &condition) {
    if (spin_until(condition)) return;
    pthread_mutex_lock(&mutex_);
    sleepers_++;
    while (!condition()) pthread_cond_wait(&changed_, &mutex_);
    sleepers_--;
    pthread_mutex_unlock(&mutex_);
  }

  void notify() {
    if (sleepers_ == 0) return;
    pthread_mutex_lock(&mutex_);
    pthread_mutex_unlock(&mutex_);
    pthread_cond_broadcast(&changed_);
  }

private:
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t changed_ = PTHREAD_COND_INITIALIZER;
  std::atomic<size_t> sleepers_{0};
};

struct Job {
  size_t tasks, workers;
  FunctionRef<void(size_t, size_t)> body;
  std::fenv_t floating_point{}; // the caller's, so that it does not matter who runs a task
  alignas(64) std::atomic<size_t> next{0};
  std::atomic_flag failed{};
  std::exception_ptr failure{};

  void work(size_t worker) noexcept {
    try {
      for (size_t task; (task = next++) < tasks;) body(task, worker);
    } catch (...) {
      next = tasks;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  }
};

// Holds nothing on the heap, so the child of a fork can simply start afresh.
class Pool {
public:
  // Returns false, having done nothing, if another caller has the pool.
  bool run(Job &job) {
    if (busy_.test_and_set()) return false;
    start_threads(job.workers - 1);
    std::fegetenv(&job.floating_point);
    job_ = &job;
    generation_++;
    posted_.notify();
    job.work(0);
    job_ = nullptr; // a thread that wakes late is not waited for
    left_.wait([&] { return inside_ == 0; });
    busy_.clear();
    return true;
  }

  // For good: later callers find the pool busy.
  void stop() {
    if (busy_.test_and_set()) return;
    stopping_ = true;
    posted_.notify();
    for (size_t i = 0; i < started_; i++) pthread_join(threads_[i], nullptr);
  }

private:
  void start_threads(size_t count);

  void serve() {
    const size_t worker = ++numbered_;
    for (size_t seen = 0;;) {
      posted_.wait([&] { return generation_ != seen || stopping_; });
      if (stopping_) return;
      seen = generation_;
      inside_++;
      if (Job *job = job_; job && worker < job->workers) {
        std::fesetenv(&job->floating_point);
        job->work(worker);
      }
      if (--inside_ == 0) left_.notify();
    }
  }

  std::atomic_flag busy_{};
  pthread_t threads_[max_threads] = {};
  size_t started_ = 0;
  std::atomic<size_t> numbered_{0}, generation_{0}, inside_{0};
  std::atomic<Job *> job_{nullptr};
  std::atomic<bool> stopping_{false};
  Signal posted_, left_;
};

constinit Pool pool;
constinit std::atomic<size_t> known_thread_count{0};

// If the system refuses a thread, the others do its share.
void Pool::start_threads(size_t count) {
  if (started_ >= count) return;
  // The host's signals must reach the host's threads. Faults go to whoever caused them.
  sigset_t blocked, previous;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  const auto serve = [](void *self) -> void * { return static_cast<Pool *>(self)->serve(), nullptr; };
  while (started_ < count && pthread_create(&threads_[started_], nullptr, serve, this) == 0) started_++;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

[[gnu::destructor]] void stop_pool() { pool.stop(); }

void start_afresh() {
  new (&pool) Pool;
  known_thread_count = 0;
}

size_t count_threads() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(nullptr, nullptr, start_afresh); });

  const char *setting = std::getenv("NODAL_NUM_THREADS");
  long count = setting ? std::strtol(setting, nullptr, 10) : 0;
  if (cpu_set_t allowed; count < 1)
    count = sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return std::min<size_t>(count, max_threads);
}

} // namespace

size_t thread_count() {
  if (known_thread_count == 0) known_thread_count = count_threads();
  return known_thread_count;
}

void parallel_for(size_t tasks, size_t workers, FunctionRef<void(size_t, size_t)> body) {
  if (std::min(tasks, workers) > 1 && thread_count() > 1) {
    Job job{tasks, std::min({workers, tasks, thread_count()}), body};
    if (pool.run(job)) return job.failure ? std::rethrow_exception(job.failure) : void();
  }
  for (size_t task = 0; task < tasks; task++) body(task, 0);
}

} // namespace nodal

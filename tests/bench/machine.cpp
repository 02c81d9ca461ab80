// Prints the BLAS core, the vector target, the thread count, and the multiply-add peak in FLOP/s with those two.
#include "lib/linalg/simd.h"
#include "lib/linalg/threads.h"

#include <algorithm>
#include <cblas.h>
#include <cstdio>
#include <ctime>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/machine.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// Returns the operations done. Twelve chains cover the latency of two pipes and still fit in sixteen registers.
double multiply_add(long rounds) {
  constexpr int chains = 12;
  const hn::ScalableTag<double> tag;
  volatile double opaque = 0.5;
  const auto half = hn::Set(tag, opaque);
  hn::Vec<decltype(tag)> sums[chains];
  for (auto &sum : sums) sum = hn::Set(tag, opaque);
  for (long round = 0; round < rounds; round++) {
#pragma GCC unroll 12
    for (auto &sum : sums) sum = hn::MulAdd(sum, half, half);
  }
#pragma GCC unroll 12
  for (auto &sum : sums) opaque = hn::GetLane(hn::SumOfLanes(tag, sum));
  return 2.0 * chains * hn::Lanes(tag) * rounds;
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {
namespace {

HWY_EXPORT(multiply_add);

double now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

double peak() {
  const std::size_t threads = thread_count();
  double best = 0;
  for (int trial = 0; trial < 40; trial++) {
    std::atomic<double> operations = 0;
    const double start = now();
    parallel_for(threads, threads,
                 [&](std::size_t, std::size_t) { operations += NODAL_DISPATCH(multiply_add)(5'000'000); });
    best = std::max(best, operations / (now() - start));
  }
  return best;
}

} // namespace
} // namespace nodal

int main() {
  std::printf("%s %s %zu %g\n", openblas_get_corename(), nodal::simd_target_name(), nodal::thread_count(),
              nodal::peak());
}
#endif

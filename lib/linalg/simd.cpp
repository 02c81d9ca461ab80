#include "lib/linalg/simd.h"

#include <hwy/targets.h>

#include <cstdlib>
#include <strings.h>

namespace nodal {
namespace {

int64_t chosen_target() {
  const int64_t available = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_STATIC_TARGET;
  const char *wanted = std::getenv("NODAL_SIMD");
  for (int64_t rest = available; wanted && rest; rest &= rest - 1)
    if (strcasecmp(wanted, hwy::TargetName(rest & -rest)) == 0) return rest & -rest;
  return available & -available; // better targets have lower bits
}

} // namespace

const char *simd_target_name() { return hwy::TargetName(chosen_target()); }

bool simd_is_wide() {
  static const bool wide = chosen_target() & (HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL);
  return wide;
}

std::size_t choose_simd_slot(Vectors vectors) {
  const bool narrower = vectors == Vectors::short_arrays && simd_is_wide() && (HWY_TARGETS & HWY_AVX2);
  hwy::ChosenTarget choice;
  choice.Update(narrower ? HWY_AVX2 : chosen_target());
  return choice.GetIndex();
}

} // namespace nodal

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

std::size_t choose_simd_slot() {
  hwy::ChosenTarget choice;
  choice.Update(chosen_target());
  return simd_slot = choice.GetIndex();
}

} // namespace nodal

// How <nodal.h> tells a program that something failed: a status, and a message for the calling thread.
#pragma once

#include <nodal.h>

namespace nodal {

// Call in a catch block.
nodal_status record_failure(const char *function) noexcept;

// Runs the body of an exported function.
template <class Body> nodal_status status_of(const char *function, const Body &body) noexcept {
  try {
    body();
    return NODAL_OK;
  } catch (...) {
    return record_failure(function);
  }
}

} // namespace nodal

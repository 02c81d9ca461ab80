#include "capi/nodal/status.h"

#include "lib/base/error.h"

#include <cstdio>
#include <new>

namespace nodal {
namespace {

constinit thread_local char last_error[512] = "";

nodal_status status_for(Fault fault) {
  switch (fault) {
  case Fault::file: return NODAL_ERROR_FILE;
  case Fault::format: return NODAL_ERROR_FORMAT;
  case Fault::numerical: return NODAL_ERROR_NUMERICAL;
  default: return NODAL_ERROR_ARGUMENT;
  }
}

} // namespace

nodal_status record_failure(const char *function) noexcept {
  const auto record = [function](nodal_status status, const char *cause) {
    std::snprintf(last_error, sizeof last_error, "%s: %s", function, cause);
    return status;
  };
  try {
    throw;
  } catch (const Error &error) {
    return record(status_for(error.fault()), error.what());
  } catch (const std::bad_alloc &) {
    return record(NODAL_ERROR_MEMORY, "out of memory");
  } catch (...) {
    return record(NODAL_ERROR_CALLBACK, "a callback threw an exception");
  }
}

} // namespace nodal

const char *nodal_last_error() { return nodal::last_error; }
const char *nodal_version() { return NODAL_VERSION; }

/* Fuzzes nn_read, with all three of NODElib's formats. */
#include "tests/fuzz/net_checks.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  ulog_threshold = ULOG_FATAL;
  NN *nn = nn_read(as_file(bytes, size));
  if (nn) check_net(nn);
  return 0;
}

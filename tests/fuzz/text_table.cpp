// Fuzzes the reader of text tables. Whatever it accepts must read the same when written out plainly.
#include "lib/base/error.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"
#include "lib/text/table.h"
#include "tests/fuzz/target.h"

#include <algorithm>
#include <cmath>

namespace {

nodal::Table read_text(std::string text) {
  const nodal::FileHandle stream(fmemopen(text.data(), text.size(), "r"));
  REQUIRE(stream);
  return nodal::read_table(stream.get(), "input");
}

std::string plain_text(const nodal::Table &table) {
  std::string text;
  for (size_t i = 0; i < table.values.size(); i++)
    (text += nodal::ExactText(table.values[i]).c_str()) += (i + 1) % table.columns ? ' ' : '\n';
  return text;
}

} // namespace

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  nodal::Table table;
  try {
    table = read_text({bytes, bytes + size});
  } catch (const nodal::Error &) {
    return 0;
  }
  const auto is_nan = [](double value) { return std::isnan(value); };
  REQUIRE(!table.ragged.empty() || table.values.size() == table.rows * table.columns);
  REQUIRE(table.missing.empty() != std::ranges::any_of(table.values, is_nan));
  const auto same = [&](double a, double b) { return a == b || (is_nan(a) && is_nan(b)); };
  REQUIRE(std::ranges::equal(table.values, read_text(plain_text(table)).values, same));
  return 0;
}

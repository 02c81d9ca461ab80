// The one reader of tables of numbers in text. nodal-formats(7) gives the rules.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace nodal {

struct Table {
  std::vector<double> values; // in reading order: a row-major matrix, unless the table is ragged
  size_t rows = 0, columns = 0;

  // Flaws that one caller warns of and another refuses. Each is a message with file, line and cause, or is empty.
  std::string missing; // the first missing value; each is a NaN in its place
  std::string ragged;  // the first blank-separated line that is not `columns` long, as the first is
};

// Reads to the end of a stream, which may be a pipe. The name is for messages, and may be null. A file with nothing but
// comments gives no rows. Throws Fault::format, with file, line and cause, for text that cannot be read safely.
Table read_table(FILE *file, const char *name);
Table read_table(const char *path);

} // namespace nodal

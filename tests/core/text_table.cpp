// The table reader: the same values from every ordinary form of a file, and a precise complaint otherwise.
#include "lib/base/error.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"
#include "lib/text/table.h"
#include "tests/support/suite.h"

#include <cmath>

using namespace nodal;

namespace {

Table read_text(std::string text) {
  const FileHandle file(fmemopen(text.data(), text.size(), "r"));
  return read_table(file.get(), "t.txt");
}

std::string refusal(const std::string &text) {
  try {
    read_text(text);
  } catch (const Error &error) {
    ck_assert(error.fault() == Fault::format);
    return error.what();
  }
  return "accepted";
}

void expect_values(const Table &table, const std::vector<double> &expected) {
  ck_assert_uint_eq(table.values.size(), expected.size());
  for (size_t i = 0; i < expected.size(); i++)
    ck_assert_msg(std::isnan(expected[i]) ? std::isnan(table.values[i]) : table.values[i] == expected[i],
                  "value %zu is %g, not %g", i, table.values[i], expected[i]);
}

void expect_start(const std::string &message, const char *start) {
  ck_assert_msg(message.starts_with(start), "'%s' does not start with '%s'", message.c_str(), start);
}

const char *const forms[] = {
    "\xEF\xBB\xBF\"year\",\"level\"\r\n\"1700\",\"-5.25\"\r\n\"1701\",\"0.5\"\r\n,\r\n",
    "sep=;\nyear;level;\n;;\n1700 ; -5,25 ;\n1701;,5;\n",
    "Levels, by year\n\n# from the gauge\nyear\tlevel\r1700\t-5.25\t\r\r1701\t+.5 # low\r",
    "入力１ 出力１\n1.7d3 -525D-2\n0x6A5 0x1p-1",
    "1700,-5.25,,,\n1701,5e-1\n",
};

START_TEST(ordinary_forms_give_the_same_table) {
  const Table table = read_text(forms[_i]);
  expect_values(table, {1700, -5.25, 1701, 0.5});
  ck_assert(table.rows == 2 && table.columns == 2 && table.missing.empty() && table.ragged.empty());
}
END_TEST

const char *const refusals[][2] = {
    {"level\n１２５０．５\n11\n", "t.txt, line 2: \"１２５０．５\" in column 1 is not a number; it has a character"},
    {"－５\n11\n", "t.txt, line 1: \"－５\" in column 1"},
    {"a;b\n1;1.250,5\n", "t.txt, line 2: \"1.250,5\" in column 2 is not a number; write numbers without grouping"},
    {"1,\"1,250.5\"\n", "t.txt, line 1: \"\"1\" in column 2 is not a number; commas separate"},
    {"Run 7\n1 2\n", "t.txt, line 1: \"Run\" in column 1 is not a number; if the line is a title"},
    {"1 2\n3;4\n", "t.txt, line 2: \"3;4\" in column 1 is not a number; blanks separate"},
    {"1,2.5\nTotal,2.5\n", "t.txt, line 2: \"Total\" in column 1"},
    {"1 2\n3 %s\x1b\n", "t.txt, line 2: \"%s\\x1B\" in column 2"},
    {"1 0x1p1D\n", "t.txt, line 1: \"0x1p1D\" in column 2"},
    {"#REF!\n1\n", "t.txt, line 1: \"#REF!\" in column 1"},
    {"1,2\n\n3,4\n5,6,7\n", "t.txt, line 1: a row of length 2 in a table of 3 columns"},
    {"# made by hand\ntitle\nx y\n", "t.txt, line 2: a header with no numbers"},
    {"\n1,5\n2,25e3 # large\n", "t.txt, line 2: the commas could"},
};

START_TEST(a_refusal_names_file_line_and_cause) { expect_start(refusal(refusals[_i][0]), refusals[_i][1]); }
END_TEST

START_TEST(a_cell_may_reach_the_limit_but_not_pass_it) {
  const std::string longest = "1." + std::string(max_number_length - 2, '0');
  expect_values(read_text(longest), {1});
  const std::string message = refusal(longest + "0");
  ck_assert(message.ends_with("...\" is longer than 4096 bytes") && message.size() < 200);
}
END_TEST

START_TEST(flaws_are_reported_and_the_values_kept) {
  const Table table = read_text("1 2\n3 NA 5\nnan\n");
  expect_values(table, {1, 2, 3, NAN, 5, NAN});
  expect_start(table.missing, "t.txt, line 2: a missing value, \"NA\", in column 2");
  expect_start(table.ragged, "t.txt, line 2: a row of length 3, where the first has length 2");
}
END_TEST

// Whether an empty cell at the end of a row is a missing value is known only once every row has been seen.
START_TEST(empty_cells_keep_their_places_in_random_tables) {
  seed_noise(_i);
  const size_t rows = 1 + noise_below(8), columns = 1 + noise_below(5), widest_row = noise_below(rows);
  std::string text, first_missing;
  std::vector<double> expected;
  for (size_t i = 0; i < rows; i++) {
    const size_t filled = i == widest_row ? columns - 1 : noise_below(columns);
    for (size_t j = 0; j < columns; j++) {
      const bool present = j == filled || noise() > 0;
      expected.push_back(present ? noise() : NAN);
      text += std::string(present ? ExactText(expected.back()).c_str() : "") + ";";
      if (!present && first_missing.empty())
        first_missing =
            "t.txt, line " + std::to_string(i + 1) + ": a missing value, \"\", in column " + std::to_string(j + 1);
    }
    text += std::string(noise_below(2), ';') + "\n";
  }
  const Table table = read_text(text);
  ck_assert(table.rows == rows && table.columns == columns);
  expect_values(table, expected);
  ck_assert_str_eq(table.missing.c_str(), first_missing.c_str());
}
END_TEST

START_TEST(exact_text_reads_back_at_every_magnitude) {
  for (int exponent = -1074; exponent <= 1023; exponent++) {
    const double value = std::ldexp(noise(), exponent);
    ck_assert(parse_number(ExactText(value).c_str()) == value);
  }
  ck_assert(parse_number(std::string_view("12345", 2)) == 12);
  ck_assert(!parse_number("") && !parse_number(" ") && !parse_number("1 ") && !parse_number("1,5"));
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, ordinary_forms_give_the_same_table, 0, std::size(forms));
  tcase_add_loop_test(tests, a_refusal_names_file_line_and_cause, 0, std::size(refusals));
  tcase_add_test(tests, a_cell_may_reach_the_limit_but_not_pass_it);
  tcase_add_test(tests, flaws_are_reported_and_the_values_kept);
  tcase_add_loop_test(tests, empty_cells_keep_their_places_in_random_tables, 0, 60);
  tcase_add_test(tests, exact_text_reads_back_at_every_magnitude);
}

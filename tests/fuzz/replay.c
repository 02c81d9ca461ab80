/* Takes libFuzzer's place in an ordinary build: gives a target each of its seeds, whole and cut short everywhere. */
#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

#include <glob.h>

START_TEST(seeds_and_their_beginnings_pass) {
  glob_t seeds;
  ck_assert_int_eq(glob(SEEDS "/*", 0, NULL, &seeds), 0);
  for (size_t i = 0; i < seeds.gl_pathc; i++) {
    uint8_t bytes[4096];
    FILE *file = fopen(seeds.gl_pathv[i], "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    ck_assert(feof(file) && fclose(file) == 0);
    for (; size > 0; size--) LLVMFuzzerTestOneInput(bytes, size);
  }
  globfree(&seeds);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, seeds_and_their_beginnings_pass); }

/* HASH against a table of flags, and SCAN at the edges of its input. */
#include "tests/support/suite.h"

#include <nodelib/hash.h>
#include <nodelib/scan.h>
#include <string.h>

enum { KEYS = 600 };
static int keys[KEYS];

static unsigned long numify(const void *key, void *spread) {
  unsigned long number = *(const int *)key;
  switch (*(int *)spread) {
  case 0: return number;
  case 1: return number << (8 * sizeof number - 10);
  case 2: return number % 7;
  default: return 0;
  }
}

static int compare(const void *a, const void *b, void *spread) {
  (void)spread;
  return *(const int *)a != *(const int *)b;
}

START_TEST(random_operations_match_a_table_of_flags) {
  int spread = _i, present[KEYS] = {0}, wrong = 0;
  unsigned long count = 0;
  HASH *hash = hash_create(0, numify, compare, &spread);
  seed_noise(_i);
  for (int key = 0; key < KEYS; key++) keys[key] = key;
  for (int step = 0; step < 20000; step++) {
    int key = (int)noise_below(1 + step / 30 % KEYS), adding = noise() > 0;
    void *stored = present[key] ? &keys[key] : NULL;
    wrong += hash_search(hash, &key) != stored;
    if (adding)
      hash_insert(hash, &keys[key]);
    else
      wrong += hash_delete(hash, &key) != stored;
    count += adding - present[key];
    present[key] = adding;
    wrong += hash->used != count;
  }
  ck_assert_int_eq(wrong, 0);

  int index = 0, visits[KEYS] = {0};
  HASH_NODE *node = NULL;
  for (int *key; (key = hash_iterate(hash, &index, &node));) visits[*key]++;
  ck_assert_mem_eq(visits, present, sizeof present);
  hash_destroy(hash);
}
END_TEST

START_TEST(iterations_nest) {
  int spread = 0, pairs = 0, outer_index = 0, inner_index = 0;
  HASH_NODE *outer = NULL, *inner = NULL;
  HASH *hash = hash_create(-1, numify, compare, &spread);
  for (int key = 0; key < 9; key++) keys[key] = key, hash_insert(hash, &keys[key]);
  while (hash_iterate(hash, &outer_index, &outer))
    while (hash_iterate(hash, &inner_index, &inner)) pairs++;
  ck_assert_int_eq(pairs, 81);
  hash_destroy(hash);
}
END_TEST

/* The remaining tokens, each followed by a bar. */
static const char *tokens(SCAN *scan) {
  static char joined[200];
  size_t length = 0;
  joined[0] = 0;
  for (char *token; (token = scan_get(scan));)
    length += snprintf(joined + length, sizeof joined - length, "%s|", token);
  return joined;
}

#define STREAM_OF(text) fmemopen(text, sizeof(text) - 1, "r")

START_TEST(only_a_leading_mark_and_a_final_return_are_dropped) {
  FILE *stream = STREAM_OF("\xEF\xBB\xBFn\xC3\xA9t\r\n\xEF\xBB\xBFx a\rz\r\n");
  SCAN *scan = scan_create(1, stream);
  ck_assert_str_eq(tokens(scan), "n\xC3\xA9t|\xEF\xBB\xBFx|a\rz|");
  scan_destroy(scan);
  fclose(stream);
}
END_TEST

START_TEST(a_zero_byte_hides_nothing) {
  FILE *stream = STREAM_OF("a \0 b\n\0\nc");
  SCAN *scan = scan_create(1, stream);
  ck_assert_str_eq(tokens(scan), "a|b|c|");
  scan_destroy(scan);
  fclose(stream);
}
END_TEST

START_TEST(sets_may_be_edited_in_place_or_null) {
  char delimiters[] = ",";
  SCAN *scan = scan_create(0, "a,b;c#d");
  scan->delims = delimiters;
  scan->comments = NULL;
  ck_assert_str_eq(scan_peek(scan), "a");
  delimiters[0] = ';';
  ck_assert_str_eq(tokens(scan), "a,b|;|c#d|");
  scan_destroy(scan);
}
END_TEST

START_TEST(scanning_ends_whatever_the_text_ends_in) {
  SCAN *scan = scan_create(0, "a # no newline");
  ck_assert_str_eq(tokens(scan), "a|");
  scan_flush(scan);
  ck_assert_ptr_null(scan_peek(scan));

  scan->whites = " ";
  scan->comments = "\n";
  ck_assert_str_eq(tokens(scan_recreate(scan, 0, "a\nb\n")), "a|b|");
  scan_destroy(scan);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, random_operations_match_a_table_of_flags, 0, 4);
  tcase_add_test(tests, iterations_nest);
  tcase_add_test(tests, only_a_leading_mark_and_a_final_return_are_dropped);
  tcase_add_test(tests, a_zero_byte_hides_nothing);
  tcase_add_test(tests, sets_may_be_edited_in_place_or_null);
  tcase_add_test(tests, scanning_ends_whatever_the_text_ends_in);
}

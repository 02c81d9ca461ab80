/* ARRAY against a plain array, and the forms of its macros that are easy to get wrong. */
#include "tests/support/suite.h"

#include <nodelib/array.h>
#include <string.h>

static int errors;

static void count_error(char *text) {
  (void)text;
  errors++;
}

static void count_errors(void) {
  ulog_redirect_fp(ULOG_ERROR, NULL);
  ulog_redirect_hook(ULOG_ERROR, count_error);
}

/* An odd size shows up slips between bytes and elements. */
typedef struct {
  unsigned char bytes[3];
} Triple;

static Triple triple(size_t n) { return (Triple){{n, n >> 8, n >> 16}}; }
static int same(Triple a, Triple b) { return memcmp(&a, &b, sizeof a) == 0; }

enum { MODEL_ROOM = 4096 };
static Triple model[MODEL_ROOM];
static size_t model_size;

static void model_insert(size_t index, const Triple *values, size_t count) {
  Triple copy[MODEL_ROOM];
  memcpy(copy, values, count * sizeof *copy);
  memmove(model + index + count, model + index, (model_size - index) * sizeof *model);
  memcpy(model + index, copy, count * sizeof *copy);
  model_size += count;
}

static Triple model_remove(size_t index) {
  Triple removed = model[index];
  memmove(model + index, model + index + 1, (--model_size - index) * sizeof *model);
  return removed;
}

static void add_somehow(ARRAY *a, Triple value) {
  size_t index = noise_below(model_size + 1), count = noise_below(model_size - index + 1) % 20;
  switch (noise_below(5)) {
  case 0:
    array_append(a, value, Triple);
    model_insert(model_size, &value, 1);
    break;
  case 1:
    array_prepend(a, value, Triple);
    model_insert(0, &value, 1);
    break;
  case 2:
    array_insert_index(a, value, Triple, index);
    model_insert(index, &value, 1);
    break;
  case 3:
    array_append_ptr(a, (char *)(array_first_addr(a, Triple) + index), count);
    model_insert(model_size, model + index, count);
    break;
  default:
    array_prepend_ptr(a, (char *)(array_first_addr(a, Triple) + index), count);
    model_insert(0, model + index, count);
  }
}

static void remove_somehow(ARRAY *a) {
  size_t index = noise_below(model_size);
  switch (noise_below(6)) {
  case 0: ck_assert(same(array_remove_front(a, Triple), model_remove(0))); break;
  case 1: ck_assert(same(array_pop(a, Triple), model_remove(model_size - 1))); break;
  case 2: ck_assert(same(array_remove_index(a, Triple, index), model_remove(index))); break;
  case 3: array_destroy_front(a), model_remove(0); break;
  case 4: array_destroy_back(a), model_remove(model_size - 1); break;
  default: array_destroy_index(a, index), model_remove(index);
  }
}

START_TEST(random_operations_match_a_plain_array) {
  seed_noise(_i);
  ARRAY *a = array_create(_i, Triple);
  size_t usual_size = (size_t)1 << _i, wrong = 0;
  for (size_t step = 0; step < 5000; step++) {
    if (noise_below(2 * usual_size) >= model_size)
      add_somehow(a, triple(step));
    else
      remove_somehow(a);
    if (noise_below(200) == 0) array_shrink(a);
    if (noise_below(1500) == 0) array_clear(a), model_size = 0;
    wrong += array_size(a) != model_size || memcmp(array_first_addr(a, Triple), model, model_size * sizeof *model) != 0;
  }
  ck_assert_uint_eq(wrong, 0);
  array_destroy(a);
}
END_TEST

/* Counts the elements that change address, which is the work beyond the operations themselves. */
START_TEST(work_at_the_ends_moves_few_elements) {
  enum { QUEUE, REVERSED_QUEUE, BOTH_ENDS, STEPS = 100000 };
  ARRAY *a = array_create(0, int);
  for (int i = 0; i < 1000; i++) array_append(a, i, int);
  array_shrink(a);
  size_t moved = 0;
  for (int step = 0; step < STEPS; step++) {
    int at_front = _i == REVERSED_QUEUE || (_i == BOTH_ENDS && step % 2);
    size_t old_first = (size_t)array_first_addr(a, int);
    array_insert_index(a, step, int, at_front ? 0 : array_size(a));
    if ((size_t)(array_first_addr(a, int) + at_front) != old_first) moved += array_size(a);
    if (_i != BOTH_ENDS) array_destroy_index(a, at_front ? array_size(a) - 1 : 0);
  }
  ck_assert_uint_le(moved, 6 * STEPS);
  array_destroy(a);
}
END_TEST

START_TEST(an_element_may_read_or_change_the_same_array) {
  ARRAY *a = array_create(0, int);
  for (int i = 0; i < 100; i++) array_append(a, array_size(a), int);
  for (int i = 0; i < 250; i++) array_append(a, array_remove_front(a, int), int);
  for (int i = 0; i < 100; i++) ck_assert_int_eq(array_access(a, i, int), (i + 50) % 100);

  array_shrink(a);
  array_prepend(a, *array_last_addr(a, int), int);
  ck_assert_int_eq(*array_first_addr(a, int), 49);
  int sum = array_remove_index(a, int, 5) + array_remove_index(a, int, 5);
  ck_assert_int_eq(sum, 54 + 55);
  array_destroy(a);
}
END_TEST

START_TEST(pointers_and_long_doubles_are_elements_too) {
  int target = 7;
  ARRAY *pointers = array_create(1, int *), *wide = array_create(1, long double);
  array_push(pointers, &target, int *);
  array_prepend(pointers, NULL, int *);
  array_remove_front(pointers, int *);
  ck_assert_int_eq(*array_pop(pointers, int *), 7);

  for (int i = 0; i < 9; i++) array_prepend(wide, i, long double);
  ck_assert_uint_eq((size_t)array_first_addr(wide, long double) % _Alignof(long double), 0);
  ck_assert(array_remove_index(wide, long double, 3) == 5);
  array_destroy(pointers);
  array_destroy(wide);
}
END_TEST

START_TEST(each_bad_request_is_one_error_and_no_change) {
  count_errors();
  ARRAY *a = array_create(4, int);
  array_pop(a, int);
  array_remove_front(a, int);
  array_destroy_back(a);
  ck_assert_int_eq(errors, 3);

  array_append(a, 1, int);
  array_insert_index(a, 2, int, -1);
  array_remove_index(a, int, 1);
  array_access(a, 1LL << 32, int) = 3;
  xalloc_fail_on_null = 0;
  array_append_ptr(a, "", (size_t)-1);
  array_prepend_ptr(a, "", (size_t)1 << 32);
  ck_assert_int_eq(errors, 8);
  ck_assert_uint_eq(array_size(a), 1);
  ck_assert_int_eq(array_access(a, 0, int), 1);
  array_destroy(a);
}
END_TEST

START_TEST(an_impossible_size_is_fatal_by_default) {
  ulog_redirect_fp(ULOG_FATAL, NULL);
  static ARRAY *a;
  a = array_create(0, int);
  array_append_ptr(a, "", (size_t)-1);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, random_operations_match_a_plain_array, 0, 10);
  tcase_add_loop_test(tests, work_at_the_ends_moves_few_elements, 0, 3);
  tcase_add_test(tests, an_element_may_read_or_change_the_same_array);
  tcase_add_test(tests, pointers_and_long_doubles_are_elements_too);
  tcase_add_test(tests, each_bad_request_is_one_error_and_no_change);
  tcase_add_exit_test(tests, an_impossible_size_is_fatal_by_default, 1);
}

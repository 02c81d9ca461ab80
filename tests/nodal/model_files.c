/* Saving and loading: exact, stable from release to release, and safe from damage. */
#include "tests/nodal/model_problems.h"

#include <stdio.h>

enum { CAPACITY = 1 << 16, WORD = 8, VERSION_AT = 1, SIZE_AT = 2, KIND_AT = 5 };

struct image {
  unsigned char bytes[CAPACITY];
  size_t size;
};

static struct image read_file(const char *path) {
  struct image image;
  FILE *file = path ? fopen(path, "rb") : NULL;
  if (!file) abort();
  image.size = fread(image.bytes, 1, CAPACITY, file);
  fclose(file);
  return image;
}

static struct image version_1(void) { return read_file(getenv("VERSION_1_MODEL")); }

static void set_word(struct image *image, size_t index, uint64_t value) {
  for (int i = 0; i < WORD; i++) image->bytes[index * WORD + i] = value >> 8 * i;
}

/* With a right checksum, a change reaches the checks behind it. */
static nodal_status load_sealed(struct image *image, nodal_model **model) {
  uint32_t crc = 0xffffffff;
  for (size_t i = 0; i < image->size - WORD; i++) {
    crc ^= image->bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  }
  set_word(image, image->size / WORD - 1, ~crc);
  return nodal_model_from_bytes(image->bytes, image->size, model);
}

START_TEST(a_loaded_model_is_the_saved_one_bit_for_bit) {
  struct problem p = _i ? make_classes(1) : make_problem(1, 0.1);
  nodal_model *models[2] = {deep_model(2, NODAL_RELU, _i ? NODAL_SOFTMAX : NODAL_LINEAR)};
  double y[2][ROWS * OUTPUTS];
  struct image memory;
  OK(nodal_prune(models[0], ROWS, p.x, p.targets, 40, NULL));
  OK(nodal_model_save(models[0], "model"));
  OK(nodal_model_to_bytes(models[0], memory.bytes, CAPACITY, &memory.size));
  struct image file = read_file("model");
  ck_assert(file.size == memory.size && memcmp(file.bytes, memory.bytes, file.size) == 0);
  REFUSED(nodal_model_to_bytes(models[0], memory.bytes, file.size - 1, &memory.size), NODAL_ERROR_ARGUMENT, "room");

  OK(nodal_model_load("model", &models[1]));
  for (int i = 0; i < 2; i++) OK(nodal_predict(models[i], ROWS, p.x, y[i]));
  ck_assert_mem_eq(y[0], y[1], sizeof y[0]);
  for (int i = 0; i < 2 && !_i; i++) OK(nodal_predict_deviations(models[i], ROWS, p.x, y[i]));
  ck_assert_mem_eq(y[0], y[1], sizeof y[0]);
  for (int i = 0; i < 2; i++) OK(nodal_fit(models[i], ROWS, p.x, p.targets, NULL));
  ck_assert(same_bytes(models[0], models[1]));
  nodal_model_free(models[0]), nodal_model_free(models[1]);
}
END_TEST

/* Never remake this file. It holds two pruned 2-3-1 nets; the figures were worked out from its words with NumPy. */
START_TEST(a_version_1_file_gives_its_predictions) {
  static const double x[] = {10, -0.2, 35, 0.4}, expected_y[] = {121.75207356346134, 96.962501734349331};
  static const double expected_deviations[] = {1.0953259663037551, 1.0729602400401375};
  double y[2], deviations[2];
  nodal_model *model;
  OK(nodal_model_load(getenv("VERSION_1_MODEL"), &model));
  OK(nodal_predict(model, 2, x, y));
  OK(nodal_predict_deviations(model, 2, x, deviations));
  ck_assert_double_lt(relative_error(y, expected_y, 2), 1e-12);
  ck_assert_double_lt(relative_error(deviations, expected_deviations, 2), 1e-12);
  ck_assert_uint_eq(nodal_model_count(model, NODAL_COUNT_WEIGHTS), 20);
  nodal_model_free(model);
}
END_TEST

START_TEST(any_cut_or_changed_byte_is_found) {
  struct image image = version_1();
  nodal_model *model;
  for (size_t i = 0; i < image.size; i++) {
    ck_assert_int_eq(nodal_model_from_bytes(image.bytes, i, &model), NODAL_ERROR_FORMAT);
    image.bytes[i] ^= 1 << i % 7;
    ck_assert_int_eq(nodal_model_from_bytes(image.bytes, image.size, &model), NODAL_ERROR_FORMAT);
    image.bytes[i] ^= 1 << i % 7;
  }
  ck_assert_int_eq(nodal_model_from_bytes(image.bytes, image.size + WORD, &model), NODAL_ERROR_FORMAT);
}
END_TEST

START_TEST(a_false_word_is_refused_or_gives_a_model_that_works) {
  static const uint64_t lies[] = {0, 1, 2, 5, 1000, 1001, 1002, 1 << 19, 1ULL << 32, 1ULL << 61, UINT64_MAX};
  const struct image original = version_1();
  static double x[16], results[16];
  size_t refused = 0;
  for (size_t index = 0; index < original.size / WORD; index++)
    for (size_t i = 0; i < sizeof lies / sizeof *lies; i++) {
      struct image image = original;
      nodal_model *model;
      set_word(&image, index, lies[i]);
      nodal_status status = load_sealed(&image, &model);
      ck_assert(status == NODAL_OK || status == NODAL_ERROR_FORMAT);
      refused += status != NODAL_OK;
      if (status != NODAL_OK) continue;
      OK(nodal_predict(model, 8, x, results));
      OK(nodal_predict_jacobians(model, 8, x, results));
      ck_assert_int_le(nodal_predict_deviations(model, 8, x, results), NODAL_ERROR_ARGUMENT);
      nodal_model_free(model);
    }
  ck_assert_uint_gt(refused, 400);
}
END_TEST

START_TEST(later_additions_are_passed_over_or_refused_as_they_ask) {
  struct image image = version_1();
  size_t end = image.size / WORD - 1;
  nodal_model *model;
  set_word(&image, SIZE_AT, image.size += 3 * WORD);
  set_word(&image, end, 5000), set_word(&image, end + 1, 1), set_word(&image, end + 2, 42);
  OK(load_sealed(&image, &model));
  nodal_model_free(model);
  set_word(&image, end, 999);
  REFUSED(load_sealed(&image, &model), NODAL_ERROR_FORMAT, "later release");
  set_word(&image, KIND_AT + 1, 2);
  REFUSED(load_sealed(&image, &model), NODAL_ERROR_FORMAT, "output kind 2");
  set_word(&image, VERSION_AT, 2);
  REFUSED(load_sealed(&image, &model), NODAL_ERROR_FORMAT, "format version 2");
}
END_TEST

START_TEST(trouble_with_a_file_is_named) {
  struct image image = version_1();
  nodal_model *model;
  OK(nodal_model_from_bytes(image.bytes, image.size, &model));
  REFUSED(nodal_model_save(model, "no/%s"), NODAL_ERROR_FILE, "no/%s");
  nodal_model_free(model);
  REFUSED(nodal_model_load("absent", &model), NODAL_ERROR_FILE, "absent");

  FILE *file = fopen("boastful", "wb");
  if (!file) abort();
  set_word(&image, SIZE_AT, 1ULL << 50);
  fwrite(image.bytes, 1, image.size, file), fclose(file);
  REFUSED(nodal_model_load("boastful", &model), NODAL_ERROR_FORMAT, "boastful: the model is damaged: it is cut short");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_loaded_model_is_the_saved_one_bit_for_bit, 0, 2);
  tcase_add_test(tests, a_version_1_file_gives_its_predictions);
  tcase_add_test(tests, any_cut_or_changed_byte_is_found);
  tcase_add_test(tests, a_false_word_is_refused_or_gives_a_model_that_works);
  tcase_add_test(tests, later_additions_are_passed_over_or_refused_as_they_ask);
  tcase_add_test(tests, trouble_with_a_file_is_named);
}

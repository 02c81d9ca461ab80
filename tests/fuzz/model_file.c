/* Fuzzes the reader of nodal's own models. Whatever it accepts must predict, and survive a save. */
#include "tests/fuzz/target.h"

#include <nodal.h>
#include <nodelib.h>
#include <string.h>

enum { WORD = 8, SIZE_AT = 2 * WORD, ROWS = 2 };

static void put_word(uint8_t *at, uint64_t value) {
  for (int i = 0; i < WORD; i++) at[i] = (uint8_t)(value >> 8 * i);
}

/* Makes the stated size and the closing CRC-32 true. Otherwise no mutation would get past them. */
static void seal(uint8_t *bytes, size_t size) {
  put_word(bytes + SIZE_AT, size);
  uint32_t crc = 0xffffffff;
  for (size_t i = 0; i < size - WORD; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  put_word(bytes + size - WORD, ~crc);
}

static void run(const nodal_model *model) {
  size_t inputs = nodal_model_count(model, NODAL_COUNT_INPUTS), outputs = nodal_model_count(model, NODAL_COUNT_OUTPUTS);
  double *x = calloc(ROWS * inputs, sizeof *x), *results = calloc(ROWS * outputs * inputs, sizeof *results);
  x[0] = 0.5;
  REQUIRE(nodal_predict(model, ROWS, x, results) == NODAL_OK);
  nodal_predict_jacobians(model, ROWS, x, results);
  nodal_predict_deviations(model, ROWS, x, results); /* not every model has them, or can become an NN */
  NN *nn = NULL;
  if (nodal_model_to_nn(model, &nn) == NODAL_OK) nn_forward(nn, x), nn_destroy(nn);
  free(x), free(results);
}

/* Frees the model. */
static void *saved_bytes(nodal_model *model, size_t *size) {
  REQUIRE(nodal_model_to_bytes(model, NULL, 0, size) == NODAL_OK);
  void *bytes = malloc(*size);
  REQUIRE(nodal_model_to_bytes(model, bytes, *size, size) == NODAL_OK);
  nodal_model_free(model);
  return bytes;
}

static void check_model(nodal_model *model) {
  run(model);
  size_t first_size = 0, second_size = 0;
  void *first = saved_bytes(model, &first_size);
  REQUIRE(nodal_model_from_bytes(first, first_size, &model) == NODAL_OK);
  void *second = saved_bytes(model, &second_size);
  REQUIRE(first_size == second_size && memcmp(first, second, first_size) == 0);
  free(first), free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  nodal_model *model = NULL;
  if (nodal_model_load(as_file(bytes, size), &model) == NODAL_OK) nodal_model_free(model);

  size -= size % WORD;
  if (size < SIZE_AT + 2 * WORD) return 0;
  uint8_t *sealed = memcpy(malloc(size), bytes, size);
  seal(sealed, size);
  nodal_status status = nodal_model_from_bytes(sealed, size, &model);
  free(sealed);
  REQUIRE(status == NODAL_OK || status == NODAL_ERROR_FORMAT);
  if (status == NODAL_OK) check_model(model);
  return 0;
}

/* Fuzzes the reader of support vector models. Whatever it accepts must survive a save. */
#include "tests/fuzz/target.h"

#include <nodelib/svm.h>
#include <nodelib/ulog.h>
#include <string.h>

static SVM *read_bytes(const void *bytes, size_t size) {
  FILE *stream = fmemopen((void *)bytes, size, "r");
  REQUIRE(stream);
  SVM *model = svm_read_fp(stream);
  fclose(stream);
  return model;
}

/* Destroys the model. The text is the caller's to free. */
static char *saved_text(SVM *model) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  REQUIRE(stream);
  svm_write_fp(model, stream);
  svm_destroy(model);
  fclose(stream);
  return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  ulog_redirect_fp(ULOG_WARN, NULL);
  SVM *model = read_bytes(bytes, size);
  if (!model) return 0;
  if (model->sz > 0) svm_output(model, model->x[0]);
  char *first = saved_text(model), *second = saved_text(read_bytes(first, strlen(first)));
  REQUIRE(strcmp(first, second) == 0);
  free(first);
  free(second);
  return 0;
}

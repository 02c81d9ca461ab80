#include "handler.h"

struct reports reports;

static void record(const char *reason, const char *file, int line, int code) {
  (void)file, (void)line;
  reports = (struct reports){reports.count + 1, code, reason};
}

void watch_reports(void) {
  reports = (struct reports){0};
  gsl_set_error_handler(record);
}

/* Tracked allocation, its report and its shutdown. */
#define XALLOC_DEBUG
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static char report[4000];

static void collect(char *text) { strncat(report, text, sizeof report - strlen(report) - 1); }

static int report_has(const char *text) {
  report[0] = 0;
  xalloc_report();
  return strstr(report, text) != NULL;
}

int main(void) {
  void *kept, *freed;

  ulog_threshold = ULOG_INFO;
  ulog_redirect_hook(ULOG_INFO, collect);
#line 987654 "keeper.c"
  kept = xmalloc(7654321);
#line 1 "tidy.c"
  freed = xcalloc(3, 4);
  xfree(freed);
  check("a live block is reported", report_has("keeper.c") && report_has("987654") && report_has("7654321"));
  check("a freed one is not", !report_has("tidy.c"));

  xalloc_shutdown();
  check("shutdown forgets the records", !report_has("keeper.c"));
  check("and leaves the blocks", xmemsize(kept) == 7654321);
  deallocate_array(kept);
  return 0;
}

/* Streams with a BOM, CRLF and very long lines. */
#include <nodelib.h>

#include <string.h>

#include "probe.h"

static int next_is(SCAN *scan, const char *text) {
  char *token = scan_get(scan);
  return token && strcmp(token, text) == 0;
}

int main(void) {
  static char long_word[50001];
  FILE *file = fopen("text.txt", "wb+");
  SCAN *scan;

  memset(long_word, 'w', 50000);
  fprintf(file,
          "\xEF\xBB\xBF"
          "first second\r\n%s\n# %s\nlast\n",
          long_word, long_word);
  rewind(file);
  scan = scan_create(1, file);
  check("a BOM is skipped", next_is(scan, "first"));
  check("CRLF is a newline", next_is(scan, "second"));
  check("a long token is whole", next_is(scan, long_word));
  check("a long comment is skipped", next_is(scan, "last") && !scan_get(scan));
  scan_destroy(scan);
  fclose(file);
  return 0;
}

/* SCAN on strings and streams: default sets, changed sets, peeking and flushing. */
#include <nodelib.h>

#include "probe.h"

static void put(const char *token) {
  if (!token) {
    printf(" END");
    return;
  }
  printf(" <");
  for (; *token; token++) putchar(*token == '\n' ? '$' : *token == ' ' ? '_' : *token);
  printf(">");
}

static void drain(const char *label, SCAN *scan) {
  char *token;
  while ((token = scan_get(scan))) put(token);
  put(scan_get(scan));
  printf(" : %s\n", label);
}

static FILE *stream_of(const char *text) {
  FILE *file = fopen("text.txt", "w+");
  fputs(text, file);
  rewind(file);
  return file;
}

static void both(const char *label, char *text, char *delims, char *whites, char *comments) {
  FILE *file = stream_of(text);
  SCAN *scan = scan_recreate(NULL, 0, text);
  scan->delims = delims;
  scan->whites = whites;
  scan->comments = comments;
  drain(label, scan);
  drain("as a stream", scan_recreate(scan, 1, file));
  scan_destroy(scan);
  fclose(file);
}

int main(void) {
  SCAN *scan = scan_create(0, "max_step=-1.5e3 # rest\n\t\"a b\"`~!@$%^&*()+[]{};:',<>\\/?|end");
  FILE *file;
  char line[40];

  drain("defaults", scan);
  both("whole lines", "one two\n\n three # note\nfour", "", "\n", "#");
  both("newline as delimiter", "a b\nc ; note\nd\n", "\n", " ", ";");
  both("newline in no set", "a b\nc d\n", "", " ", "");
  both("ranks", "a,b!c\nd=e", ",!=", ",\n", "!");

  scan_recreate(scan, 0, "key: some text here\nskip this line\nlast");
  put(scan_peek(scan));
  put(scan_get(scan));
  put(scan_get(scan));
  put(scan_peek(scan));
  scan->delims = "";
  scan->whites = "\n";
  put(scan_get(scan));
  scan->whites = " \n";
  put(scan_get(scan));
  scan_flush(scan);
  drain("sets changed", scan);

  file = stream_of("a b\nraw line\nc d\ne\n");
  scan_recreate(scan, 1, file);
  put(scan_get(scan));
  scan_flush(scan);
  scan_flush(scan);
  put(fgets(line, sizeof line, file));
  drain("stream shared", scan);
  scan_destroy(scan);
  fclose(file);
  return 0;
}

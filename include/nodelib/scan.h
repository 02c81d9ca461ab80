/* A tokeniser for a string or a stream. See scan_create(3). */
#ifndef __SCAN_H__
#define __SCAN_H__

#include <stdio.h>

#include "array.h"
#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Borrowed sets of characters, which may be replaced between calls. A private part follows them. */
typedef struct SCAN {
  char *delims;   /* each is a token by itself */
  char *whites;   /* these separate tokens */
  char *comments; /* each hides the rest of its line */
} SCAN;

/* src is a FILE * if isfile is nonzero, else a string. It is borrowed. */
SCAN *scan_create(int isfile, void *src);
SCAN *scan_recreate(SCAN *s, int isfile, void *src);
char *scan_get(SCAN *s); /* NULL at the end; the text lasts until the next call */
char *scan_peek(SCAN *s);
void scan_flush(SCAN *s);
void scan_destroy(SCAN *s);

#ifdef __cplusplus
}
#endif

#endif

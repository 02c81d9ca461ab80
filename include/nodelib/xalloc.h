/* Blocks of memory that know their size, with optional tracking of leaks. See xalloc(3). */
#ifndef __XALLOC_H__
#define __XALLOC_H__

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

#define XALLOC_MAX_ALIGN 16
#define XALLOC_MAGIC XALLOC_MAX_ALIGN

extern int xalloc_fail_on_null; /* 1: lack of memory is fatal; 0: it gives NULL */

/* These accept each other's blocks. Never pass one to free or realloc. */
void *xmalloc(size_t sz);
void *xcalloc(size_t num, size_t sz);
void *xrealloc(void *ptr, size_t sz);
void *xrecalloc(void *ptr, size_t num, size_t sz);
void xfree(void *ptr);
void xcfree(void *ptr);
char *xstrdup(const char *str);
size_t xmemsize(void *ptr);
size_t xmemused(void);

/* The same, keeping a record of where each live block was allocated. */
#define _xmalloc(sz) _xrealloc(NULL, sz)
#define _xcalloc(num, sz) _xrecalloc(NULL, num, sz)
#define _xrealloc(ptr, sz) nodal_tracked_xrealloc(__FILE__, __LINE__, ptr, sz)
#define _xrecalloc(ptr, num, sz) nodal_tracked_xrecalloc(__FILE__, __LINE__, ptr, num, sz)
#define _xfree(ptr) nodal_tracked_xfree(__FILE__, __LINE__, ptr)
#define _xcfree(ptr) _xfree(ptr)

void xalloc_report(void);
void xalloc_shutdown(void);

/* For the macros. */
void *nodal_tracked_xrealloc(const char *file, int line, void *ptr, size_t sz);
void *nodal_tracked_xrecalloc(const char *file, int line, void *ptr, size_t num, size_t sz);
void nodal_tracked_xfree(const char *file, int line, void *ptr);

/* Only calls are replaced, so the plain names still serve as function pointers. */
#ifdef XALLOC_DEBUG
#define _nodelib_xmalloc(sz) _xmalloc(sz)
#define xcalloc(num, sz) _xcalloc(num, sz)
#define xrealloc(ptr, sz) _xrealloc(ptr, sz)
#define xrecalloc(ptr, num, sz) _xrecalloc(ptr, num, sz)
#define _nodelib_xfree(ptr) _xfree(ptr)
#define xcfree(ptr) _xcfree(ptr)
#endif

#ifdef __cplusplus
}
#endif

#endif

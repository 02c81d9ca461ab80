/* Messages with levels, sent to streams and hooks. See ulog(3). */
#ifndef __ULOG_H__
#define __ULOG_H__

#include <stdarg.h>
#include <stdio.h>

#include "etc/options.h"
#include "etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ULOG_DEBUG 0
#define ULOG_INFO 1
#define ULOG_PRINT 2
#define ULOG_WARN 3
#define ULOG_ERROR 4
#define ULOG_FATAL 5 /* runs the shutdown hooks, then exit(1) */
#define ULOG_ABORT 6 /* flushes the streams, then abort() */
#define ULOG_MSG_TYPES 7

extern int ulog_threshold;  /* the lowest level that is delivered */
extern int ulog_no_prefix;  /* nonzero drops "(FILE, LINE) : " */
extern int ulog_never_dump; /* nonzero makes ULOG_ABORT call exit(2) */

/* Each takes a printf format and its arguments; %t starts a continuation line. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wvariadic-macros" /* for programs built as pedantic C89 */
#define ulog(type, ...) nodal_ulog(__FILE__, __LINE__, type, __VA_ARGS__)
#define udebug(...) ulog(ULOG_DEBUG, __VA_ARGS__)
#define uinfo(...) ulog(ULOG_INFO, __VA_ARGS__)
#define uprint(...) ulog(ULOG_PRINT, __VA_ARGS__)
#define uwarn(...) ulog(ULOG_WARN, __VA_ARGS__)
#define uerror(...) ulog(ULOG_ERROR, __VA_ARGS__)
#define ufatal(...) ulog(ULOG_FATAL, __VA_ARGS__)
#define uabort(...) ulog(ULOG_ABORT, __VA_ARGS__)
#pragma GCC diagnostic pop

void ulog_redirect_fp(int type, FILE *fp);
void ulog_redirect_hook(int type, void (*func)(char *msg));
void ulog_add_shutdown_hook(void (*func)(void));
void ulog_remove_shutdown_hook(void (*func)(void));

/* For the macros. A format attribute would reject %t. */
void nodal_ulog(const char *file, int line, int type, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif

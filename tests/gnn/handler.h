/* Watches what the library tells GSL's error handler. */
#ifndef TESTS_GNN_HANDLER_H
#define TESTS_GNN_HANDLER_H

#include <check.h>
#include <gsl/gsl_errno.h>

struct reports {
  int count, code;
  const char *reason;
};
extern struct reports reports; /* the number since watch_reports, and the latest */

void watch_reports(void);

/* The statement calls the handler exactly once, with that code. Any later call aborts, as by default. */
#define assert_reports(expected, statement)                                                                            \
  do {                                                                                                                 \
    watch_reports();                                                                                                   \
    statement;                                                                                                         \
    gsl_set_error_handler(NULL);                                                                                       \
    ck_assert_msg(reports.count == 1 && reports.code == (expected), "%s: %d reports, the last with code %d",           \
                  #statement, reports.count, reports.code);                                                            \
  } while (0)

/* The call gives that result, after one report of GSL_EINVAL. */
#define assert_refused(call, result) assert_reports(GSL_EINVAL, ck_assert((call) == (result)))
#define assert_invalid(call) assert_refused(call, GSL_EINVAL)

#endif

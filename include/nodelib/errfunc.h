/* Error functions. Each returns the error and stores its two derivatives by the output. See opt_err_quadratic(3). */
#ifndef __ERRFUNC_H__
#define __ERRFUNC_H__

#include "nodelib/etc/options.h"
#include "nodelib/etc/version.h"

#ifdef __cplusplus
extern "C" {
#endif

double opt_err_quadratic(double output, double target, double *derivative, double *second_derivative);
double opt_err_logistic(double output, double target, double *derivative, double *second_derivative);
double opt_err_huber(double output, double target, double *derivative, double *second_derivative);
double opt_err_cross_entropy(double output, double target, double *derivative, double *second_derivative);
double opt_err_symmetric_cross_entropy(double output, double target, double *derivative, double *second_derivative);

#ifdef __cplusplus
}
#endif

#endif

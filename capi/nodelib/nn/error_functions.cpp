#include "capi/nodelib/nn/error_functions.h"

#include "lib/base/error.h"

#include <nodelib/errfunc.h>

using namespace nodal;

namespace {

double error_of(ErrorFunction function, double output, double target, double *slope, double *bend) {
  return sum_losses(function, false, {{&output, 1, 1}, {&target, 1, 1}, {}, {slope, 1, 1}, {bend, 1, 1}}).error;
}

} // namespace

double opt_err_quadratic(double output, double target, double *derivative, double *second_derivative) {
  return error_of(ErrorFunction::quadratic, output, target, derivative, second_derivative);
}

double opt_err_logistic(double output, double target, double *derivative, double *second_derivative) {
  return error_of(ErrorFunction::log_cosh, output, target, derivative, second_derivative);
}

double opt_err_huber(double output, double target, double *derivative, double *second_derivative) {
  return error_of(ErrorFunction::huber, output, target, derivative, second_derivative);
}

double opt_err_cross_entropy(double output, double target, double *derivative, double *second_derivative) {
  return error_of(ErrorFunction::cross_entropy, output, target, derivative, second_derivative);
}

double opt_err_symmetric_cross_entropy(double output, double target, double *derivative, double *second_derivative) {
  return error_of(ErrorFunction::symmetric_cross_entropy, output, target, derivative, second_derivative);
}

Loss nodal::nodelib::loss_for(Loss::Custom error_function) {
  if (error_function == opt_err_quadratic) return {ErrorFunction::quadratic};
  if (error_function == opt_err_logistic) return {ErrorFunction::log_cosh};
  if (error_function == opt_err_huber) return {ErrorFunction::huber};
  if (error_function == opt_err_cross_entropy) return {ErrorFunction::cross_entropy};
  if (error_function == opt_err_symmetric_cross_entropy) return {ErrorFunction::symmetric_cross_entropy};
  if (!error_function) fail(Fault::argument, "info.error_function is NULL");
  return {.custom = error_function};
}

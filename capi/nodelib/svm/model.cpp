// The kernels, and the life and use of a trained model.
#include "capi/nodelib/svm/model.h"

#include "capi/nodelib/support/blocks.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"

#include <algorithm>
#include <cmath>

using nodal::svm::KernelKind;

namespace nodal::nodelib {
namespace {

// In the order of the file codes, which KernelKind shares.
constexpr KernelFunction built_in[] = {svm_kernel_linear, svm_kernel_gauss, svm_kernel_poly, svm_kernel_tanh,
                                       svm_kernel_coulomb};
static_assert(std::size(built_in) == static_cast<size_t>(KernelKind::custom));

double kernel_value(KernelKind kind, const double *x1, const double *x2, double aux, int dim) {
  return svm::Kernel{kind, aux}(x1, x2, std::max(dim, 0));
}

} // namespace

unsigned kernel_code(KernelFunction function) {
  return std::find(std::begin(built_in), std::end(built_in), function) - std::begin(built_in);
}

KernelFunction kernel_with_code(double code) {
  return code >= 0 && code < std::size(built_in) ? built_in[static_cast<size_t>(code)] : nullptr;
}

svm::Kernel core_kernel(KernelFunction function, double aux) {
  if (!function) fail(Fault::argument, "the kernel is null");
  return {static_cast<KernelKind>(kernel_code(function)), aux, function};
}

SVM *allocate_model(const SVM &header) {
  Block<SVM> model = allocate_vector<SVM>(1);
  model[0] = header;
  if (header.sz > 0) {
    Block<double> alpha = allocate_vector(header.sz), y = allocate_vector(header.sz);
    model[0].x = allocate_matrix(header.sz, header.xdim).release();
    model[0].alpha = alpha.release();
    model[0].y = y.release();
  }
  return model.release();
}

} // namespace nodal::nodelib

using namespace nodal::nodelib;

double svm_kernel_linear(double *x1, double *x2, double aux, int dim) {
  return kernel_value(KernelKind::linear, x1, x2, aux, dim);
}

double svm_kernel_gauss(double *x1, double *x2, double aux, int dim) {
  return kernel_value(KernelKind::gauss, x1, x2, aux, dim);
}

double svm_kernel_poly(double *x1, double *x2, double aux, int dim) {
  return kernel_value(KernelKind::poly, x1, x2, aux, dim);
}

double svm_kernel_tanh(double *x1, double *x2, double aux, int dim) {
  return kernel_value(KernelKind::tanh, x1, x2, aux, dim);
}

double svm_kernel_coulomb(double *x1, double *x2, double aux, int dim) {
  return kernel_value(KernelKind::coulomb, x1, x2, aux, dim);
}

double svm_output(SVM *svm, double *x) {
  if (!svm) return NAN; // the training or reading that failed has already warned
  if (svm->sz == 0) return -svm->b;
  return guarded<Level::warning>(__func__, double{NAN}, [&] {
    if (!x && svm->xdim > 0) nodal::fail(nodal::Fault::argument, "the input is null");
    if (!svm->alpha || !svm->x || !(svm->y || svm->regression))
      nodal::fail(nodal::Fault::argument, "an array of the model is null");
    const double *signs = svm->regression ? nullptr : svm->y;
    return core_kernel(svm->kernel, svm->aux).expansion({svm->x, svm->sz}, svm->alpha, signs, {x, svm->xdim}) - svm->b;
  });
}

void svm_destroy(SVM *svm) {
  if (!svm) return;
  release_block(svm->alpha);
  release_block(svm->y);
  release_block(svm->x);
  release_block(svm);
}

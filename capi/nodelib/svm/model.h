// What training and files share: the core's view of a kernel function, and the making of a model.
#pragma once

#include "lib/svm/kernel.h"

#include <nodelib/svm.h>

namespace nodal::nodelib {

using KernelFunction = decltype(SVM::kernel);

// Recognises the built-in kernels by address.
svm::Kernel core_kernel(KernelFunction function, double aux);

// A kernel's code in files, and back. Every other function has one code, for which there is null.
unsigned kernel_code(KernelFunction function);
KernelFunction kernel_with_code(double code);

// A copy of `header` with arrays of its own, for the caller to fill. Nothing leaks if this throws.
SVM *allocate_model(const SVM &header);

} // namespace nodal::nodelib

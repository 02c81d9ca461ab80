libsvm = meson.get_compiler('c').find_library('svm', has_headers: 'libsvm/svm.h', required: false)
if libsvm.found()
  executable('bench-svm', 'svm.c', dependencies: [nodal_dep, libsvm], build_by_default: false)
endif

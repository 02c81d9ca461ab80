#include "lib/linalg/functions.h"

#include "lib/linalg/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lib/linalg/functions.cpp"
#include <hwy/foreach_target.h>

#include "lib/linalg/math-inl.h"

// Long chains of dependent instructions fill the processor's queues unless several are woven together, which GCC
// does only when asked.
#if HWY_COMPILER_GCC_ACTUAL
#define INTERLEAVED __attribute__((optimize("schedule-insns", "sched-pressure")))
#else
#define INTERLEAVED
#endif

HWY_BEFORE_NAMESPACE();
namespace nodal::HWY_NAMESPACE {
namespace {

// Each function, and its two derivatives from the argument x and the value y.
struct Identity {
  static HWY_INLINE Vec value(Vec x) { return x; }
  static HWY_INLINE Vec slope(Vec, Vec) { return splat(1); }
  static HWY_INLINE Vec bend(Vec, Vec) { return zero(); }
};
struct Tanh {
  static HWY_INLINE Vec value(Vec x) { return tanh(x); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return (splat(1) + y) * (splat(1) - y); }
  static HWY_INLINE Vec bend(Vec x, Vec y) { return splat(-2) * y * slope(x, y); }
};
struct Logistic {
  static HWY_INLINE Vec value(Vec x) { return splat(1) / (splat(1) + exp(hn::Neg(x))); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return y * (splat(1) - y); }
  static HWY_INLINE Vec bend(Vec x, Vec y) { return slope(x, y) * (splat(1) - y - y); }
};
struct ClippedLogistic : Logistic {
  static HWY_INLINE Vec value(Vec x) {
    const Vec limit = hn::IfThenElse(x > zero(), splat(1 - 1e-8), splat(1e-8));
    return hn::IfThenElse(hn::Abs(x) > splat(1000), limit, Logistic::value(x));
  }
};
struct Gauss {
  static HWY_INLINE Vec value(Vec x) { return exp(hn::Neg(x * x)); }
  static HWY_INLINE Vec slope(Vec x, Vec y) { return splat(-2) * x * y; }
  static HWY_INLINE Vec bend(Vec x, Vec y) { return splat(-2) * (y + x * slope(x, y)); }
};
struct Exp {
  static HWY_INLINE Vec value(Vec x) { return exp(x); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return y; }
  static HWY_INLINE Vec bend(Vec, Vec y) { return y; }
};
struct ExpMinus {
  static HWY_INLINE Vec value(Vec x) { return exp(hn::Neg(x)); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return hn::Neg(y); }
  static HWY_INLINE Vec bend(Vec, Vec y) { return y; }
};
struct Sin {
  static HWY_INLINE Vec value(Vec x) { return sin(x); }
  static HWY_INLINE Vec slope(Vec x, Vec) { return cos(x); }
  static HWY_INLINE Vec bend(Vec, Vec y) { return hn::Neg(y); }
};
struct Cos {
  static HWY_INLINE Vec value(Vec x) { return cos(x); }
  static HWY_INLINE Vec slope(Vec x, Vec) { return hn::Neg(sin(x)); }
  static HWY_INLINE Vec bend(Vec, Vec y) { return hn::Neg(y); }
};
struct Relu {
  static HWY_INLINE Vec value(Vec x) { return at_least(x, 0); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return hn::IfThenElseZero(y > zero(), splat(1)); }
  static HWY_INLINE Vec bend(Vec, Vec) { return zero(); }
};
struct Log {
  static HWY_INLINE Vec value(Vec x) { return log(x); }
  static HWY_INLINE Vec slope(Vec x, Vec) { return splat(1) / x; }
  static HWY_INLINE Vec bend(Vec x, Vec) { return splat(-1) / (x * x); }
};
struct Sqrt {
  static HWY_INLINE Vec value(Vec x) { return hn::Sqrt(x); }
  static HWY_INLINE Vec slope(Vec, Vec y) { return hn::IfThenZeroElse(y == zero(), splat(0.5) / y); }
  static HWY_INLINE Vec bend(Vec x, Vec y) { return splat(-2) * slope(x, y) * slope(x, y) * slope(x, y); }
};
struct Reciprocal {
  static HWY_INLINE Vec value(Vec x) { return splat(1) / x; }
  static HWY_INLINE Vec slope(Vec, Vec y) { return hn::Neg(y * y); }
  static HWY_INLINE Vec bend(Vec, Vec y) { return splat(2) * y * y * y; }
};

template <class F> struct Loops {
  static HWY_NOINLINE HWY_FLATTEN void values(double *y, const double *x, size_t size) {
    if (size >= 4 * lanes) return many_values(y, x, size);
    for_each_vector(size, [=](size_t i, size_t n) HWY_ATTR { store(F::value(load(x + i, n)), y + i, n); });
  }

  static HWY_NOINLINE HWY_FLATTEN INTERLEAVED void many_values(double *y, const double *x, size_t size) {
    for (; size >= 4 * lanes; size -= 4 * lanes, x += 4 * lanes, y += 4 * lanes) {
      Vec results[4];
      NODAL_UNROLL
      for (size_t i = 0; i < 4; i++) results[i] = F::value(load(x + i * lanes));
      NODAL_UNROLL
      for (size_t i = 0; i < 4; i++) store(results[i], y + i * lanes);
    }
    if (size > 0) values(y, x, size);
  }

  template <Vec (*derivative)(Vec, Vec)>
  static HWY_FLATTEN void times(double *out, const double *x, const double *y, const double *in, size_t size) {
    for_each_vector(size, [=](size_t i, size_t n) HWY_ATTR {
      store(derivative(load(x + i, n), load(y + i, n)) * load(in + i, n), out + i, n);
    });
  }

  static constexpr RowFunctions all{values, times<F::slope>, times<F::bend>};
};

const RowFunctions *row_functions() {
  // In the order of enum Function.
  static constexpr RowFunctions table[] = {
      Loops<Identity>::all,  Loops<Tanh>::all, Loops<Logistic>::all, Loops<ClippedLogistic>::all,
      Loops<Gauss>::all,     Loops<Exp>::all,  Loops<ExpMinus>::all, Loops<Sin>::all,
      Loops<Cos>::all,       Loops<Relu>::all, Loops<Log>::all,      Loops<Sqrt>::all,
      Loops<Reciprocal>::all};
  static_assert(std::size(table) == static_cast<size_t>(Function::reciprocal) + 1);
  return table;
}

} // namespace
} // namespace nodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nodal {
namespace {

HWY_EXPORT(row_functions);

void times(RowFunctions::Times *loop, const Matrix &out, const ConstMatrix &x, const ConstMatrix &y,
           const ConstMatrix &in) {
  if (out.contiguous() && x.contiguous() && y.contiguous() && in.contiguous())
    return loop(out.data, x.data, y.data, in.data, out.rows * out.cols);
  for (size_t i = 0; i < out.rows; i++) loop(&out(i, 0), &x(i, 0), &y(i, 0), &in(i, 0), out.cols);
}

} // namespace

const RowFunctions &row_functions(Function f, size_t size) {
  return NODAL_DISPATCH_SIZED(size, row_functions)()[static_cast<size_t>(f)];
}

void apply(Function f, const Matrix &y, const ConstMatrix &x) {
  const auto loop = row_functions(f, y.rows * y.cols).values;
  if (y.contiguous() && x.contiguous()) return loop(y.data, x.data, y.rows * y.cols);
  for (size_t i = 0; i < y.rows; i++) loop(&y(i, 0), &x(i, 0), y.cols);
}

void times_slope(Function f, const Matrix &out, const ConstMatrix &x, const ConstMatrix &y, const ConstMatrix &in) {
  times(row_functions(f, y.rows * y.cols).times_slope, out, derivatives_need_argument(f) ? x : y, y, in);
}

void times_bend(Function f, const Matrix &out, const ConstMatrix &x, const ConstMatrix &y, const ConstMatrix &in) {
  times(row_functions(f, y.rows * y.cols).times_bend, out, derivatives_need_argument(f) ? x : y, y, in);
}

} // namespace nodal
#endif

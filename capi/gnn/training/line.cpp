// Lines, and the core's searches along them.
#include "capi/gnn/training/line.h"

#include "lib/linalg/elementwise.h"

namespace nodal::gnn {
namespace {

using Narrowing = SearchResult (*)(Line &, const Bracket &, const Precision &);

Precision precision(double tolerance) { return {.step = tolerance, .trials = GNN_BRENT_ITMAX}; }

Narrowing built_in_narrowing(gnn_line_search_type search) {
  if (search == gnn_line_search_brent || search == gnn_line_search_charalambous) return brent_search;
  if (search == gnn_line_search_golden || search == gnn_line_search_simple) return golden_section;
  return nullptr;
}

BatchLine batch_line_arg(gnn_line *line, size_t s, size_t n) {
  return {line_arg(line), range_arg(s, n, grad_arg(line->grad).P)};
}

void evaluate_at(BatchLine line, double alpha, gnn_line_eval flag) {
  require(flag == gnnLineE || flag == gnnLineDE, "the flag is unknown");
  finite_arg("alpha", alpha);
  if (flag == gnnLineE)
    line.value(alpha);
  else
    line.value_and_slope(alpha);
}

void assign(gsl_vector &to, const char *name, const gsl_vector *from) {
  ConstMatrix values = column_arg(name, from, to.size);
  if (to.size) copy(column(to), values);
}

double search(const char *caller, Narrowing narrowing, gnn_line *line, size_t s, size_t n, double ax, double bx,
              double cx, double *xmin, double tol) {
  return guarded(caller, 0.0, [&] {
    required("xmin", xmin), positive_arg("tol", tol);
    finite_arg("ax", ax), finite_arg("bx", bx), finite_arg("cx", cx);
    require((ax <= bx && bx <= cx) || (cx <= bx && bx <= ax), "bx must lie between ax and cx");
    BatchLine batch = batch_line_arg(line, s, n);
    SearchResult best = narrowing(batch, bracket_of(batch, ax, bx, cx), precision(tol));
    batch.move_to(best.step);
    *xmin = best.step;
    return line->error = best.value;
  });
}

} // namespace

OwnedLine::OwnedLine(Grad &grad)
    : gnn_line(), origin_(new_vector(grad.l)), direction_(new_vector(grad.l)), buffer_(new_vector(grad.l)) {
  this->grad = &grad;
  w = origin_.get(), d = direction_.get(), dbuf = buffer_.get();
  gather_weights(grad.parameters(), column(*w));
}

void BatchLine::move_to(double step) const {
  const double *origin = line_.w->data, *direction = line_.d->data;
  // At 0, a direction that is not finite must not matter.
  set_free_parameters(grad_.parameters(),
                      [=](size_t i) { return step == 0 ? origin[i] : origin[i] + step * direction[i]; });
}

double BatchLine::value(double step) {
  move_to(step);
  grad_.evaluate(range_, {});
  return line_.error = grad_.me;
}

LinePoint BatchLine::value_and_slope(double step) {
  move_to(step);
  grad_.evaluate(range_, {.by_parameters = true});
  line_.error = grad_.me;
  line_.derivative = dot(elements(*grad_.mdw), elements(*line_.d));
  return {step, line_.error, line_.derivative};
}

SearchResult BatchLine::narrow(gnn_line_search_type search, const Bracket &bracket, double tolerance) {
  // Calling the core directly keeps the bracket's costs, which the public prototype cannot carry.
  if (Narrowing narrowing = built_in_narrowing(search)) return narrowing(*this, bracket, precision(tolerance));
  double step = bracket.best.step;
  search(&line_, range_.first, range_.count, bracket.near.step, step, bracket.far.step, &step, tolerance);
  return {step, value(step), SearchOutcome::converged}; // its own result could be the 0 that stands for an error
}

} // namespace nodal::gnn

using namespace nodal::gnn;

gnn_line *gnn_line_new(gnn_grad *grad, gsl_vector *direction) {
  return guarded(__func__, nullptr, [&]() -> gnn_line * {
    auto line = std::make_unique<OwnedLine>(grad_arg(grad));
    if (direction) assign(*line->d, "the direction", direction);
    return line.release();
  });
}

void gnn_line_destroy(gnn_line *line) { delete static_cast<OwnedLine *>(line); }

int gnn_line_set_direction(gnn_line *line, const gsl_vector *dir) {
  return guarded(__func__, [&] { assign(*line_arg(line).d, "the direction", dir); });
}

const gsl_vector *gnn_line_get_direction(gnn_line *line) {
  return guarded(__func__, nullptr, [&] { return line_arg(line).d; });
}

int gnn_line_set_origin(gnn_line *line, const gsl_vector *origin) {
  return guarded(__func__, [&] { assign(*line_arg(line).w, "the origin", origin); });
}

const gsl_vector *gnn_line_get_origin(gnn_line *line) {
  return guarded(__func__, nullptr, [&] { return line_arg(line).w; });
}

int gnn_line_pats(gnn_line *line, double alpha, gnn_line_eval flag, size_t s, size_t n) {
  return guarded(__func__, [&] { evaluate_at(batch_line_arg(line, s, n), alpha, flag); });
}

int gnn_line_all(gnn_line *line, double alpha, gnn_line_eval flag) {
  return guarded(__func__, [&] { evaluate_at(batch_line_arg(line, 0, SIZE_MAX), alpha, flag); });
}

int gnn_line_search_bracket(gnn_line *line, size_t s, size_t n, double *ax, double *bx, double *cx, double *fa,
                            double *fb, double *fc) {
  return guarded(__func__, [&] {
    require(ax && bx && cx && fa && fb && fc, "a place for a step or a cost is NULL");
    require(finite_arg("ax", *ax) != finite_arg("bx", *bx), "ax and bx must differ");
    BatchLine batch = batch_line_arg(line, s, n);
    auto [near, best, far, outcome] = bracket_minimum(batch, {*ax, batch.value(*ax)}, *bx, nodal::Retreat::turn_round);
    batch.move_to(best.step);
    *ax = near.step, *bx = best.step, *cx = far.step;
    *fa = near.value, *fb = line->error = best.value, *fc = far.value;
  });
}

double gnn_line_search_golden(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                              double tol) {
  return search(__func__, nodal::golden_section, line, s, n, ax, bx, cx, xmin, tol);
}

double gnn_line_search_brent(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                             double tol) {
  return search(__func__, nodal::brent_search, line, s, n, ax, bx, cx, xmin, tol);
}

double gnn_line_search_charalambous(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                                    double tol) {
  return search(__func__, nodal::brent_search, line, s, n, ax, bx, cx, xmin, tol);
}

double gnn_line_search_simple(gnn_line *line, size_t s, size_t n, double ax, double bx, double cx, double *xmin,
                              double tol) {
  return search(__func__, nodal::golden_section, line, s, n, ax, bx, cx, xmin, tol);
}

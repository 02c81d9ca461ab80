#include "capi/nodelib/nn/builtin_links.h"

#include "capi/nodelib/nn/link_arrays.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/error.h"

#include <algorithm>

namespace nodal::nodelib {
namespace {

enum class Joins { any_sizes, equal_sizes, two_sources, one_to_many };

constexpr int array_bits(LinkType type) {
  switch (type) {
  case LinkType::linear:
  case LinkType::euclidean: return NN_WVECTOR_1 | NN_WSCALAR_1;
  case LinkType::diagonal: return NN_WVECTOR_1 | NN_WVECTOR_2 | NN_WSCALAR_1;
  case LinkType::quadratic: return NN_WMATRIX | NN_WVECTOR_1 | NN_WSCALAR_1;
  case LinkType::scalar: return NN_WSCALAR_1;
  default: return 0;
  }
}

bool all_of_size(const NN_LAYERLIST *list, unsigned size) {
  for (const NN_LAYER &end : Ends{list})
    if (end.sz != size) return false;
  return true;
}

template <LinkType type, Joins joins>
int sanity(NN *, NN_LAYERLIST *from, NN_LAYERLIST *to, unsigned *numin, unsigned *numout, unsigned *numaux) {
  if (!from || !to) return -1;
  const size_t sources = length(from), destinations = length(to);
  *numin = from->layer->sz, *numout = to->layer->sz, *numaux = 0;
  const bool counts_fit = joins == Joins::one_to_many
                              ? (sources == 1) != (destinations == 1)
                              : sources == (joins == Joins::two_sources ? 2 : 1) && destinations == 1;
  const bool sizes_fit = joins == Joins::any_sizes || joins == Joins::one_to_many || *numin == *numout;
  return counts_fit && sizes_fit && all_of_size(from, *numin) && all_of_size(to, *numout) ? array_bits(type) : -1;
}

// The arrays that a kernel uses, end to end. A program's own link may have others in between: then they are copied.
class Packed {
public:
  Packed(const NN_LINK &link, LinkType type, Role role) {
    const auto starts = array_starts(link, role);
    const auto shapes = array_shapes(link);
    bool adjacent = true;
    for (size_t i = 0; i < starts.size(); i++) {
      if (!(array_bits(type) & shapes[i].bit)) continue;
      if (!starts[i]) fail(Fault::argument, "the link has no array %c", shapes[i].letter);
      adjacent &= count_ == 0 || starts[i] == parts_[0].data() + column_.rows;
      parts_[count_++] = {starts[i], shapes[i].size()};
      column_.rows += shapes[i].size();
    }
    for (size_t i = 0; !adjacent && i < count_; i++) copy_.insert(copy_.end(), parts_[i].begin(), parts_[i].end());
    column_ = {adjacent ? parts_[0].data() : copy_.data(), column_.rows, 1};
  }

  const Matrix &column() const { return column_; }

  void write_back() const {
    const double *next = copy_.data();
    for (size_t i = 0; !copy_.empty() && i < count_; next += parts_[i++].size())
      std::copy_n(next, parts_[i].size(), parts_[i].data());
  }

private:
  Vector parts_[3];
  size_t count_ = 0;
  std::vector<double> copy_;
  Matrix column_;
};

// A program's arrays as the operands of a kernel.
template <class Mode> struct Operands {
  static constexpr bool tangents = std::is_same_v<Mode, Tangents>;
  Packed weights, direction;
  Scratch scratch;

  Operands(const NN_LINK &link, LinkType type)
      : weights(link, type, Role::weights), direction(link, tangents ? type : LinkType::copy, Role::direction) {}

  static typename Mode::In in(const double *values, const double *tangent, size_t size) {
    if constexpr (tangents)
      return {ConstMatrix(values, size, 1), tangent};
    else
      return {values, size, 1};
  }
  static typename Mode::Out out(double *values, double *tangent, size_t size) {
    if constexpr (tangents)
      return {Matrix(nullptr, size, 1), tangent};
    else
      return {values, size, 1};
  }
  typename Mode::In w() const { return in(weights.column().data, direction.column().data, weights.column().rows); }
  static typename Mode::In output(const NN_LAYER &layer) { return in(layer.y, layer.Ry, layer.sz); }
};

void check_sizes(const NN_LINK &link, LinkType type, const NN_LAYER &source, const NN_LAYER &destination) {
  const bool fits = array_bits(type) & NN_WVECTOR_1 ? source.sz == link.numin : source.sz == destination.sz;
  const bool paired = type != LinkType::product || (length(link.source) == 2 && all_of_size(link.source, source.sz));
  if (!fits || !paired || (array_bits(type) && destination.sz != link.numout))
    fail(Fault::argument, "the link does not have the shape that this built-in function needs");
}

// For a product, the source other than this one.
const NN_LAYER &partner(const NN_LINK &link, const NN_LAYER &source) {
  return &source == link.source->layer && link.source->cdr ? *link.source->cdr->layer : *link.source->layer;
}

template <class Mode> void run_forward(LinkType type, const NN_LINK &link, NN_LAYER &destination) {
  Operands<Mode> io(link, type);
  for (const NN_LAYER &source : Ends{link.source}) {
    check_sizes(link, type, source, destination);
    link_kernel(type).forward(Forward<Mode>{io.output(source), io.output(partner(link, source)), io.w(),
                                            io.out(destination.x, destination.Rx, destination.sz), Write::add,
                                            io.scratch});
    if (type == LinkType::product) return;
  }
}

template <class Mode> void run_backward(LinkType type, const NN &nn, const NN_LINK &link, NN_LAYER &source) {
  Operands<Mode> io(link, type);
  const bool trains = io.tangents || link.need_grads || nn.need_all_grads;
  const Packed gradient(link, trains ? type : LinkType::copy, io.tangents ? Role::gradient_tangent : Role::gradient);
  const Matrix &dw = gradient.column();
  for (const NN_LAYER &destination : Ends{link.dest}) {
    check_sizes(link, type, source, destination);
    link_kernel(type).backward(Backward<Mode>{io.output(source),
                                              io.output(partner(link, source)),
                                              io.w(),
                                              {},
                                              io.in(destination.dx, destination.Rdx, destination.sz),
                                              io.out(source.dy, source.Rdy, source.sz),
                                              {},
                                              io.out(dw.data, dw.data, dw.rows),
                                              Write::add,
                                              io.scratch});
  }
  gradient.write_back();
}

// Joins only keeps the functions of `alias` apart from those of `linear`.
template <class Mode, LinkType type, Joins> void forward(NN *, NN_LINK *link, NN_LAYER *destination) {
  guarded("net function", [&] { run_forward<Mode>(type, *link, *destination); });
}

template <class Mode, LinkType type, Joins> void backward(NN *nn, NN_LINK *link, NN_LAYER *source) {
  guarded("net function", [&] { run_backward<Mode>(type, *nn, *link, *source); });
}

template <LinkType type, Joins joins> constexpr BuiltinLink named(const char *name) {
  return {type,
          array_bits(type),
          {const_cast<char *>(name), forward<Values, type, joins>, backward<Values, type, joins>,
           forward<Tangents, type, joins>, backward<Tangents, type, joins>, sanity<type, joins>}};
}

constexpr BuiltinLink links[] = {
    named<LinkType::linear, Joins::any_sizes>("linear"),
    named<LinkType::linear, Joins::one_to_many>("alias"),
    named<LinkType::diagonal, Joins::any_sizes>("diagonal"),
    named<LinkType::quadratic, Joins::any_sizes>("quadratic"),
    named<LinkType::euclidean, Joins::any_sizes>("euclidean"),
    named<LinkType::scalar, Joins::equal_sizes>("scalar"),
    named<LinkType::copy, Joins::equal_sizes>("copy"),
    named<LinkType::detached, Joins::equal_sizes>("kopy"),
    named<LinkType::complement, Joins::equal_sizes>("unitminus"),
    named<LinkType::normalised, Joins::equal_sizes>("norm"),
    named<LinkType::product, Joins::two_sources>("product"),
};

} // namespace

std::span<const BuiltinLink> builtin_links() { return links; }

const BuiltinLink *find_builtin_link(const NN_LINK &link) {
  const auto *const found =
      std::ranges::find(links, link.nfunc->forward, [](const auto &entry) { return entry.record.forward; });
  return found == std::end(links) ? nullptr : found;
}

} // namespace nodal::nodelib

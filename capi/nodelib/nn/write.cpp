// Saving a net, in NODElib's three formats.
#include "capi/nodelib/nn/net.h"
#include "capi/nodelib/support/report.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"

#include <algorithm>

char *nn_weight_fmt = const_cast<char *>("% .16e");

using namespace nodal;
using namespace nodal::nodelib;

namespace {

enum class Style { text, verbose, binary };

// The reader takes a whole line for a name, less the blanks around it.
const char *readable_name(const NN_LAYER &slab) {
  const std::string_view name = non_null(non_null(slab.afunc, "an activation function")->name, "a function's name");
  if (name.empty() || name.front() == '#' || trimmed(name) != name ||
      name.find_first_of("\r\n") != std::string_view::npos)
    fail(Fault::argument, "the activation name %s could not be read back", quoted(name).c_str());
  return name.data();
}

void write_structure(const Net &net, Style style, FILE *file) {
  const auto explain = [&](const char *text) {
    if (style != Style::binary) std::fprintf(file, "# %s\n", text);
  };
  const std::span layers(net.layers, net.numlayers);
  std::fprintf(file, "#sn%d.%d:%c\n", NN_MAJOR_VER, NN_MINOR_VER, style == Style::binary ? 'b' : 'a');

  explain("The sizes of each layer's slabs");
  for (const NN_LAYER &layer : layers) {
    for (unsigned j = 0; j < layer.numslabs; j++) std::fprintf(file, "%c%u", j == 0 ? '(' : ' ', layer.slabs[j].sz);
    std::fputc(')', file);
  }
  std::fputc('\n', file);

  explain("The activation function of each slab");
  for (const NN_LAYER &layer : layers)
    for (const NN_LAYER &slab : std::span(layer.slabs, layer.numslabs)) std::fprintf(file, "%s\n", readable_name(slab));

  explain("The number of links, then each link");
  std::fprintf(file, "%u\n", net.numlinks);
  for (size_t i = 0; i < net.numlinks; i++) std::fprintf(file, "%s\n", link_on_one_line(net.link(i).format).c_str());

  explain("For each link, 1 if it is trained and 0 if it is locked");
  for (size_t i = 0; i < net.numlinks; i++)
    std::fprintf(file, "%u%c", static_cast<unsigned>(net.link(i).need_grads), i + 1 < net.numlinks ? ' ' : '\n');
  explain("The weights, link by link, in the order A u v w a b");
}

void write_in_columns(const Net &net, FILE *file) {
  const size_t per_line = std::max(1, 80 / (std::max(0, std::snprintf(nullptr, 0, nn_weight_fmt, 1.0)) + 1));
  size_t written = 0;
  for (size_t i = 0; i < net.numlinks; i++)
    for (const double weight : net.link(i).block(Role::weights)) {
      std::fprintf(file, nn_weight_fmt, weight);
      std::fputc(++written % per_line == 0 ? '\n' : ' ', file);
    }
  if (written % per_line != 0) std::fputc('\n', file);
}

void write_labelled(const OwnedLink &link, FILE *file) {
  const NN_LAYER &from = *link.source->layer, &to = *link.dest->layer;
  const double *weight = link.block(Role::weights).data();
  for (const ArrayShape &shape : array_shapes(link))
    for (size_t k = 0; link.array_bits & shape.bit && k < shape.size(); k++) {
      std::fprintf(file, nn_weight_fmt, *weight++);
      std::fprintf(file, "\t# ( % d, % d ) ( % d, % d ) %c", from.idl, from.ids, to.idl, to.ids, shape.letter);
      for (size_t axis = 0, stride = shape.size(); axis < shape.rank; axis++) {
        stride /= shape.extents[axis];
        std::fprintf(file, "[%zu]", k / stride % shape.extents[axis]);
      }
      std::fputc('\n', file);
    }
}

int save(const char *function, NN *nn, const char *path, Style style) {
  return guarded<Level::warning>(function, 1, [&] {
    const Net &net = net_of(nn);
    if (style != Style::binary) non_null(nn_weight_fmt, "nn_weight_fmt");
    OutputFile file(path);
    const CLocale point_for_decimals;
    write_structure(net, style, file.get());
    if (style == Style::text) write_in_columns(net, file.get());
    for (size_t i = 0; i < net.numlinks; i++) {
      const OwnedLink &link = net.link(i);
      if (style == Style::verbose) write_labelled(link, file.get());
      if (style == Style::binary)
        std::fwrite(link.block(Role::weights).data(), sizeof(double), link.numweights, file.get());
    }
    file.commit();
    return 0;
  });
}

} // namespace

int nn_write(NN *nn, const char *fname) { return save(__func__, nn, fname, Style::text); }
int nn_write_verbose(NN *nn, const char *fname) { return save(__func__, nn, fname, Style::verbose); }
int nn_write_binary(NN *nn, const char *fname) { return save(__func__, nn, fname, Style::binary); }

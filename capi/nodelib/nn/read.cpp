// Loading a net from any of NODElib's three formats.
#include "capi/nodelib/nn/net.h"
#include "capi/nodelib/nn/registry.h"
#include "capi/nodelib/support/report.h"
#include "lib/base/format.h"
#include "lib/net/limits.h"
#include "lib/text/files.h"
#include "lib/text/numbers.h"

#include <algorithm>
#include <charconv>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

std::string_view without_comment(std::string_view line) { return trimmed(line.substr(0, line.find('#'))); }

class NetReader {
public:
  explicit NetReader(const char *path) : path_(path), file_(open_input(path)), lines_(file_.get(), path) {}

  std::unique_ptr<Net> read() {
    read_magic();
    const std::string_view sizes = without_comment(line("the sizes of the layers"));
    const Shape shape = on_line(lines_.number(), [&] { return parse_shape(sizes); });
    std::vector<NN_ACTFUNC *> activations;
    for (const auto &slabs : shape)
      for (size_t j = 0; j < slabs.size(); j++) activations.push_back(read_activation());
    const std::vector<PendingLink> links = read_links();

    auto net = std::make_unique<Net>(shape);
    auto activation = activations.begin();
    for (const NN_LAYER &layer : std::span(net->layers, net->numlayers))
      for (NN_LAYER &slab : std::span(layer.slabs, layer.numslabs)) slab.afunc = *activation++;
    for (const PendingLink &pending : links) {
      auto link = on_line(pending.line, [&] { return net->propose_link(pending.format); });
      link->need_grads = pending.unlocked;
      // The weights come first, so that a file cannot claim memory that it does not fill.
      const std::vector<double> weights = read_weights(link->numweights);
      std::ranges::copy(weights, net->attach(std::move(link)).block(Role::weights).begin());
    }
    if (!links.empty()) net->refresh();
    return net;
  }

private:
  struct PendingLink {
    std::string format;
    size_t line;
    bool unlocked = true;
  };

  template <class Body> std::invoke_result_t<Body> on_line(size_t number, const Body &body) const {
    try {
      return body();
    } catch (const Error &error) {
      fail(Fault::format, "%s: %s", lines_.place(number).c_str(), error.what());
    }
  }

  // The next line that has data.
  std::string_view line(const char *expected) {
    while (const auto next = lines_.next())
      if (!without_comment(*next).empty()) return trimmed(*next);
    lines_.refuse("the file ends before %s", expected);
  }

  std::string_view word(const char *expected) {
    if (words_.empty()) words_ = without_comment(line(expected));
    const std::string_view next(words_.begin(), std::ranges::find_if(words_, is_blank));
    words_ = trimmed(words_.substr(next.size()));
    return next;
  }

  long long whole_number(std::string_view text, const char *expected) const {
    long long value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end())
      lines_.refuse("expected %s but found %s", expected, quoted(text).c_str());
    return value;
  }

  void read_magic() {
    const std::string first(trimmed(lines_.next().value_or("")));
    unsigned major = 0, minor = 0;
    char kind = 0;
    if (std::sscanf(first.c_str(), "#sn%9u.%9u:%c", &major, &minor, &kind) != 3 || (kind != 'a' && kind != 'b') ||
        first != format("#sn%u.%u:%c", major, minor, kind))
      lines_.refuse("this is not a saved net, which starts with #sn0.0:a or #sn0.0:b");
    binary_ = kind == 'b';
    if (major != NN_MAJOR_VER || minor != NN_MINOR_VER)
      report(Level::warning, "nn_read", format("%s has the unknown version %u.%u", path_, major, minor).c_str());
  }

  NN_ACTFUNC *read_activation() {
    const std::string_view name = line("the last activation function");
    for (const std::string_view candidate : {name, without_comment(name)})
      if (NN_ACTFUNC *record = find_activation(candidate)) return record;
    lines_.refuse("there is no activation function %s", quoted(without_comment(name)).c_str());
  }

  std::vector<PendingLink> read_links() {
    const size_t count = whole_number(without_comment(line("the number of links")), "the number of links");
    if (count > max_links) lines_.refuse("the number of links must be from 0 to %zu", max_links);
    std::vector<PendingLink> links;
    while (links.size() < count)
      links.push_back({std::string(without_comment(line("the last link"))), lines_.number()});
    for (PendingLink &link : links) link.unlocked = whole_number(word("the last lock"), "a lock, 0 or 1") != 0;
    return links;
  }

  std::vector<double> read_weights(size_t count) {
    std::vector<double> weights;
    while (binary_ && weights.size() < count) {
      const size_t held = weights.size(), more = std::min(count - held, held + 4096);
      weights.resize(held + more);
      if (std::fread(&weights[held], sizeof(double), more, file_.get()) == more) continue;
      if (std::ferror(file_.get())) fail_on_file("read", path_);
      fail(Fault::format, "%s ends before the last weight", path_);
    }
    while (weights.size() < count) {
      const std::string_view text = word("the last weight");
      const std::optional<double> weight = parse_number(text);
      if (!weight) lines_.refuse("expected a weight but found %s", quoted(text).c_str());
      weights.push_back(*weight);
    }
    return weights;
  }

  const char *path_;
  FileHandle file_;
  LineReader lines_;
  std::string_view words_; // what is left of the current line
  bool binary_ = false;
};

} // namespace

NN *nn_read(const char *fname) {
  return guarded<Level::warning, NN *>(__func__, nullptr, [&] { return NetReader(fname).read().release(); });
}

#include "lib/model/file.h"

#include "lib/net/limits.h"
#include "lib/text/files.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace nodal {
namespace {

using Word = std::uint64_t;

constexpr std::string_view magic = "\x89NODAL\r\n";
constexpr Word version = 1;
constexpr size_t word = sizeof(Word), header_size = 3 * word;

// A reader passes over an unknown section if its number is at least that of `noise`, and otherwise refuses the file.
enum Section : Word { kind = 1, layers, links, scales, member, noise = 1000, posterior, decay };

// A code in the file is a position in one of these lists, which may only grow.
constexpr Function functions[] = {Function::identity, Function::tanh, Function::logistic,  Function::clipped_logistic,
                                  Function::gauss,    Function::exp,  Function::exp_minus, Function::sin,
                                  Function::cos,      Function::relu};
constexpr LinkType link_types[] = {LinkType::linear,     LinkType::diagonal, LinkType::quadratic, LinkType::euclidean,
                                   LinkType::scalar,     LinkType::copy,     LinkType::detached,  LinkType::complement,
                                   LinkType::normalised, LinkType::product};

[[noreturn]] void damaged(const char *cause) { fail(Fault::format, "the model is damaged: %s", cause); }
[[noreturn]] void too_new(const char *what, Word number) {
  fail(Fault::format, "the model needs a later release of nodal: it has %s %llu", what,
       static_cast<unsigned long long>(number));
}

// The CRC-32 of zlib and PNG.
Word checksum(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); byte++) {
      remainders[byte] = byte;
      for (int bit = 0; bit < 8; bit++) remainders[byte] = remainders[byte] >> 1 ^ (remainders[byte] & 1) * 0xedb88320;
    }
    return remainders;
  }();
  std::uint32_t crc = 0xffffffff;
  for (const char byte : bytes) crc = crc >> 8 ^ table[(crc ^ static_cast<unsigned char>(byte)) & 0xff];
  return ~crc;
}

struct Writer {
  std::string bytes{magic};

  void set(size_t at, Word value) {
    for (size_t i = 0; i < word; i++) bytes[at + i] = static_cast<char>(value >> 8 * i);
  }
  void put(Word value) { bytes.resize(bytes.size() + word), set(bytes.size() - word, value); }
  void put_numbers(ConstVector values) {
    for (const double value : values) put(std::bit_cast<Word>(value));
  }
  template <class T, size_t size> void put_code(const T (&list)[size], T value) {
    put(std::ranges::find(list, value) - list);
  }
  template <class Body> void section(Section number, const Body &body) {
    put(number), put(0);
    const size_t start = bytes.size();
    body();
    set(start - word, (bytes.size() - start) / word);
  }
};

// Nothing is allocated for a count until the words behind it are known to be there.
struct Reader {
  std::string_view rest;

  size_t words() const { return rest.size() / word; }
  Reader take(Word count) {
    if (count > words()) damaged("it claims more than it holds");
    const Reader part{rest.substr(0, count * word)};
    rest.remove_prefix(part.rest.size());
    return part;
  }
  Word get() {
    const std::string_view bytes = take(1).rest;
    Word value = 0;
    for (size_t i = 0; i < word; i++) value |= Word{static_cast<unsigned char>(bytes[i])} << 8 * i;
    return value;
  }
  size_t get_up_to(size_t limit) {
    const Word value = get();
    if (value > limit) damaged("a number is out of range");
    return value;
  }
  double get_number(double least = -HUGE_VAL) {
    const auto value = std::bit_cast<double>(get());
    if (!std::isfinite(value) || value < least) damaged("a number is out of range");
    return value;
  }
  template <class T, size_t size> T get_code(const T (&list)[size], const char *what) {
    const Word code = get();
    if (code >= size) too_new(what, code);
    return list[code];
  }
};

// Returns the size that the header states.
Word read_header(std::string_view bytes) {
  if (!bytes.starts_with(magic)) fail(Fault::format, "this is not a nodal model");
  if (bytes.size() < header_size) damaged("it is cut short");
  Reader header{bytes.substr(word)};
  if (const Word found = header.get(); found != version) too_new("format version", found);
  return header.get();
}

void write_link(Writer &out, const Link &link) {
  out.put_code(link_types, link.type), out.put(!link.block.trained);
  for (const auto *ends : {&link.sources, &link.destinations}) {
    out.put(ends->size());
    for (const Place place : *ends) out.put(place.layer), out.put(place.slab + 1);
  }
}

Link read_link(Reader &in) {
  Link link{.type = in.get_code(link_types, "link type")};
  link.block.trained = !in.get_up_to(1);
  for (auto *ends : {&link.sources, &link.destinations})
    for (size_t count = in.get_up_to(max_slabs); count > 0; count--)
      ends->push_back({static_cast<int>(in.get_up_to(max_slabs)), static_cast<int>(in.get_up_to(max_slabs)) - 1});
  return link;
}

Member read_member(Reader &in, const WeightLayout &layout) {
  Member read;
  for (size_t i = 0; i < layout.total; i++) read.weights.push_back(in.get_number());
  read.pruned.resize(layout.total);
  while (in.words() > 0) {
    const Word i = in.get();
    if (i >= layout.trained || read.weights[i] != 0) damaged("a pruned weight is locked or is not 0");
    read.pruned[i] = 1;
  }
  return read;
}

std::vector<double> read_triangle(Reader &in, size_t size) {
  if (in.words() != size * (size + 1) / 2) damaged("a posterior does not fit its member");
  std::vector<double> square(size * size);
  for (size_t i = 0; i < size; i++)
    for (size_t j = 0; j <= i; j++) square[i * size + j] = in.get_number();
  return square;
}

bool is_chain(const Topology &topology) {
  const auto &all = topology.layers;
  if (all.size() < 2 || topology.links.size() + 1 != all.size()) return false;
  if (std::ranges::any_of(all, [](const auto &slabs) { return slabs.size() != 1; })) return false;
  for (int i = 0; i < std::ssize(topology.links); i++) {
    const Link &link = topology.links[i];
    if (link.type != LinkType::linear || !link.block.trained || link.sources != std::vector{Place{i}} ||
        link.destinations != std::vector{Place{i + 1}})
      return false;
  }
  return all.front()[0].function == Function::identity && all.back()[0].function == Function::identity;
}

// The sections, of which the first four come in order.
class Sections {
public:
  ModelState read(Reader body) {
    while (body.words() > 0) {
      const Word number = body.get();
      Reader in = body.take(body.get());
      if (number > decay) continue;
      if (number > member && number < noise) too_new("section", number);
      if (std::min<Word>(number, member) != expected_) damaged("its sections are out of order");
      expected_ = std::min<Word>(number + 1, member);
      read_section(number, in);
      if (in.words() > 0) damaged("a section is too long");
    }
    if (state_.members.empty() || state_.members.size() != state_.member_count) damaged("a member is missing");
    return std::move(state_);
  }

private:
  void read_section(Word number, Reader &in) {
    Topology &topology = state_.topology;
    switch (number) {
    case kind:
      state_.perceptron = in.get_code({false, true}, "model kind");
      state_.softmax = in.get_code({false, true}, "output kind");
      state_.member_count = in.get_up_to(state_.perceptron ? max_members : 1);
      state_.seed = in.get();
      break;
    case layers:
      while (in.words() > 0) {
        auto &slabs = topology.layers.emplace_back();
        for (size_t count = in.get_up_to(max_slabs); count > 0; count--)
          slabs.push_back({in.get_up_to(max_nodes), in.get_code(functions, "activation")});
      }
      break;
    case links:
      while (in.words() > 0) topology.links.push_back(read_link(in));
      check_topology(topology, Fault::format);
      if (state_.perceptron && !is_chain(topology)) damaged("a perceptron is not a chain of linear links");
      layout_ = WeightLayout(topology);
      break;
    case scales:
      for (size_t i = state_.inputs(); i > 0; i--) state_.input_scales.push_back(read_scale(in));
      for (size_t k = state_.outputs(); k > 0; k--) state_.target_scales.push_back(read_scale(in));
      break;
    case member:
      if (state_.members.size() == state_.member_count) damaged("it has too many members");
      state_.members.push_back(read_member(in, layout_));
      break;
    case noise:
      state_.noise.clear();
      for (size_t k = state_.outputs(); k > 0; k--) state_.noise.push_back(in.get_number(0));
      break;
    case posterior: latest_member().posterior = read_triangle(in, layout_.trained); break;
    default: latest_member().chosen_decay = in.get_number(0);
    }
  }

  Member &latest_member() {
    if (state_.members.empty()) damaged("its sections are out of order");
    return state_.members.back();
  }

  Scale read_scale(Reader &in) const {
    const Scale scale{in.get_number(), in.get_number(0)};
    if (!state_.perceptron && (scale.centre != 0 || scale.spread != 1)) damaged("only a perceptron may be scaled");
    return scale;
  }

  ModelState state_;
  WeightLayout layout_{Topology()};
  Word expected_ = kind;
};

} // namespace

std::string encode(const Model &model) {
  const ModelState &state = model.state();
  if (state.members.empty()) fail(Fault::argument, "the model has not been fitted");
  Writer out;
  out.put(version), out.put(0);
  out.section(kind, [&] {
    out.put(state.perceptron), out.put(state.softmax), out.put(state.member_count), out.put(state.seed);
  });
  out.section(layers, [&] {
    for (const auto &slabs : state.topology.layers) {
      out.put(slabs.size());
      for (const Slab &slab : slabs) out.put(slab.size), out.put_code(functions, slab.function);
    }
  });
  out.section(links, [&] {
    for (const Link &link : state.topology.links) write_link(out, link);
  });
  out.section(scales, [&] {
    for (const auto *side : {&state.input_scales, &state.target_scales})
      for (const Scale &scale : *side) out.put_numbers({{scale.centre, scale.spread}});
  });
  if (!state.noise.empty()) out.section(noise, [&] { out.put_numbers(state.noise); });

  const size_t size = WeightLayout(state.topology).trained;
  for (const Member &each : state.members) {
    out.section(member, [&] {
      out.put_numbers(each.weights);
      for (size_t i = 0; i < size; i++)
        if (each.pruned[i]) out.put(i);
    });
    if (each.chosen_decay > 0) out.section(decay, [&] { out.put_numbers({&each.chosen_decay, 1}); });
    if (each.posterior.empty()) continue;
    out.section(posterior, [&] {
      for (size_t i = 0; i < size; i++) out.put_numbers({&each.posterior[i * size], i + 1});
    });
  }
  out.set(2 * word, out.bytes.size() + word);
  out.put(checksum(out.bytes));
  return std::move(out.bytes);
}

Model decode(std::string_view bytes) {
  const Word size = read_header(bytes);
  if (bytes.size() < size) damaged("it is cut short");
  if (bytes.size() > size || size < header_size + word || size % word != 0) damaged("its size is not as stated");
  const std::string_view checked = bytes.substr(0, size - word);
  if (Reader{bytes.substr(checked.size())}.get() != checksum(checked)) damaged("its checksum does not match");
  ModelState state = Sections().read({checked.substr(header_size)});
  try {
    return Model(std::move(state));
  } catch (const Error &error) {
    damaged(error.what());
  }
}

void save(const Model &model, const char *path) {
  const std::string bytes = encode(model);
  OutputFile file(path);
  std::fwrite(bytes.data(), 1, bytes.size(), file.get());
  file.commit();
}

Model load(const char *path) {
  const FileHandle file = open_input(path);
  std::string bytes;
  const auto read_more = [&](size_t count) {
    const size_t old = bytes.size();
    bytes.resize(old + count);
    bytes.resize(old + std::fread(&bytes[old], 1, count, file.get()));
    if (std::ferror(file.get())) fail_on_file("read", path);
    return bytes.size() == old + count;
  };
  try {
    // Memory follows what the file holds, and stops just past what it claims.
    read_more(header_size);
    for (const Word size = read_header(bytes); bytes.size() <= size && read_more(1 << 16);) continue;
    return decode(bytes);
  } catch (const Error &error) {
    if (error.fault() != Fault::format) throw;
    fail(Fault::format, "%s: %s", path, error.what());
  }
}

} // namespace nodal

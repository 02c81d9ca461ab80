// dsfile.h: patterns decoded on demand from a mapped file, whose pages the kernel may drop at any time.
#include "capi/nodelib/data/kind.h"
#include "lib/text/files.h"

#include <climits>
#include <cstdint>
#include <cstring>
#include <nodelib/dsfile.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace nodal;
using namespace nodal::nodelib;

namespace {

class Mapping {
public:
  explicit Mapping(const char *path) {
    const FileHandle file = open_input(path);
    const off_t length = lseek(fileno(file.get()), 0, SEEK_END);
    if (length < 0) fail_on_file("seek in", path);
    if (length == 0) return;
    void *const start = mmap(nullptr, length, PROT_READ, MAP_SHARED, fileno(file.get()), 0);
    if (start == MAP_FAILED) fail_on_file("map", path);
    bytes_ = {static_cast<char *>(start), static_cast<size_t>(length)};
  }
  Mapping(const Mapping &) = delete;
  Mapping &operator=(const Mapping &) = delete;
  ~Mapping() {
    if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
  }

  std::span<char> bytes() const { return bytes_; }

private:
  std::span<char> bytes_;
};

struct File : DSM_FILE {
  explicit File(const char *path) : DSM_FILE{1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr, SL_NULL}, mapping(path) {}

  Mapping mapping;
  size_t patterns = 0;
  Buffer x, y, undecoded;
};

// A type that needs no decoder.
struct Element {
  size_t size;
  void (*convert)(const char *bytes, double *to, size_t count);
};

template <class T> void convert(const char *bytes, double *to, size_t count) {
  for (size_t i = 0; i < count; i++) {
    T value;
    std::memcpy(&value, bytes + i * sizeof value, sizeof value);
    to[i] = static_cast<double>(value);
  }
}

template <class... T> constexpr Element elements_for[] = {{sizeof(T), convert<T>}...};
constexpr auto &elements = elements_for<unsigned char, signed char, unsigned short, short, unsigned, int, unsigned long,
                                        long, float, double>; // SL_U_CHAR to SL_DOUBLE

struct FileSet {
  File &self;

  size_t size() const { return self.patterns; }
  size_t width(Side side) const { return side == Side::x ? self.x_width : self.y_width; }
  bool runs_program_code() const { return self.convert_x || self.convert_y; }

  double *vector(Side side, size_t pattern) const {
    if (pattern >= size()) return nullptr;
    char *const bytes = locate(side, pattern);
    if (holds_doubles(side) && is_aligned(bytes)) return reinterpret_cast<double *>(bytes);

    double *const values = (side == Side::x ? self.x : self.y).vector(width(side)).data();
    if (!decoder(side)) {
      element(side).convert(bytes, values, width(side));
      return values;
    }
    // Decoders cast their source to whatever it holds, so they get an aligned copy.
    void *const source = self.undecoded.vector(read_width(side) / sizeof(double) + 1).data();
    return decoder(side)(std::memcpy(source, bytes, read_width(side)), values, self.obj) == 0 ? values : nullptr;
  }

  ConstMatrix view(Side side) const {
    if (size() == 0 || !holds_doubles(side) || self.step % sizeof(double) != 0) return {};
    const char *const first = locate(side, size() - 1) - (size() - 1) * self.step; // checks that the last fits
    if (!is_aligned(first)) return {};
    return {reinterpret_cast<const double *>(first), size(), width(side), self.step / sizeof(double)};
  }

  void copy(Side side, std::span<Pick> picks, size_t width) const {
    if (decoder(side)) {
      for (const Pick &pick : picks) deliver(vector(side, pick.pattern), pick, width);
      return;
    }
    const Element &type = element(side);
    for (const Pick &pick : picks) type.convert(locate(side, pick.pattern), pick.to, width);
  }

  size_t count_patterns() const {
    if (self.step == 0) fail(Fault::argument, "the step is 0");
    const size_t length = self.mapping.bytes().size();
    const size_t end = std::max(start(Side::x) + self.x_read_width, start(Side::y) + self.y_read_width);
    const size_t count = length < end ? 0 : (length - end) / self.step + 1;
    if (count > UINT_MAX) fail(Fault::argument, "the file holds %zu patterns, and the limit is %u", count, UINT_MAX);
    return count;
  }

  // The rest serve the members above.

  size_t read_width(Side side) const { return side == Side::x ? self.x_read_width : self.y_read_width; }
  decltype(DSM_FILE::convert_x) decoder(Side side) const { return side == Side::x ? self.convert_x : self.convert_y; }
  static bool is_aligned(const char *bytes) { return reinterpret_cast<uintptr_t>(bytes) % sizeof(double) == 0; }

  bool holds_doubles(Side side) const {
    return !decoder(side) && self.type == SL_DOUBLE && read_width(side) == width(side) * sizeof(double);
  }

  const Element &element(Side side) const {
    if (self.type < SL_U_CHAR || self.type > SL_DOUBLE)
      fail(Fault::argument, "the file needs a decoder, or a type from SL_U_CHAR to SL_DOUBLE");
    const Element &type = elements[self.type - SL_U_CHAR];
    if (read_width(side) != width(side) * type.size)
      fail(Fault::argument, "the read width is %zu bytes, but %zu values of the file's type take %zu", read_width(side),
           width(side), width(side) * type.size);
    return type;
  }

  // The position of this side of the first pattern.
  size_t start(Side side) const {
    const int64_t position = int64_t{self.skip} + (side == Side::x ? 0 : int64_t{self.x_read_width} + self.offset);
    if (position < 0) fail(Fault::argument, "the offset puts the first y before the start of the file");
    return position;
  }

  char *locate(Side side, size_t pattern) const {
    const std::span<char> bytes = self.mapping.bytes();
    const size_t first = start(side), further = pattern * self.step;
    if (further > bytes.size() || first + read_width(side) > bytes.size() - further)
      fail(Fault::argument, "pattern %zu lies outside the file; call dsm_file_initiate after changing a field",
           pattern);
    return bytes.data() + first + further;
  }
};

} // namespace

constexpr Kind nodelib::file_kind = KindOf<FileSet>::make(dsm_file_x, dsm_file_y);
constinit DATASET_METHOD dsm_file_method = file_kind.method;

DSM_FILE *dsm_file(const char *fname) {
  return guarded_pointer<Level::warning>(__func__, [&] { return new File(fname); });
}

void dsm_destroy_file(DSM_FILE *dsmf) { delete static_cast<File *>(dsmf); }

int dsm_file_initiate(DSM_FILE *dsmf) {
  return guarded(__func__, 1, [&] {
    auto &file = static_cast<File &>(*non_null(dsmf, "the file"));
    file.patterns = 0;
    file.patterns = FileSet{file}.count_patterns();
    return 0;
  });
}

double *dsm_file_x(void *instance, unsigned index) { return KindOf<FileSet>::vector<Side::x>(instance, index); }
double *dsm_file_y(void *instance, unsigned index) { return KindOf<FileSet>::vector<Side::y>(instance, index); }

#include "tests/host/failing_allocator.h"

#include "tests/host/process.h"
#include "tests/support/suite.h"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

// Under AddressSanitizer the blocks come from its allocator, and it finds the leaks. It calls malloc before it is
// ready for instrumented code, hence the attribute and the built-in atomics.
#if SANITIZED
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

extern "C" {
void *REAL(malloc)(size_t);
void *REAL(calloc)(size_t, size_t);
void *REAL(realloc)(void *, size_t);
void *REAL(memalign)(size_t, size_t);
void REAL(free)(void *);
}

namespace {

bool armed, persistent;
long allocations, doomed = -1, failures, live_blocks;
int reports, memory_reports;

UNCHECKED long add(long &counter, long amount) { return __atomic_fetch_add(&counter, amount, __ATOMIC_RELAXED); }

UNCHECKED bool refuses() {
  if (!armed) return false;
  const long number = add(allocations, 1);
  if (doomed < 0 || number < doomed || (number > doomed && !persistent)) return false;
  add(failures, 1);
  errno = ENOMEM;
  return true;
}

UNCHECKED void *counted(void *block) { return add(live_blocks, block != nullptr), block; }

constexpr char previous[] = "what was there before\n";

} // namespace

extern "C" {
UNCHECKED void *malloc(size_t size) noexcept { return refuses() ? nullptr : counted(REAL(malloc)(size)); }
UNCHECKED void *calloc(size_t nmemb, size_t size) noexcept {
  return refuses() ? nullptr : counted(REAL(calloc)(nmemb, size));
}
UNCHECKED void *realloc(void *ptr, size_t size) noexcept {
  return !ptr ? malloc(size) : refuses() ? nullptr : REAL(realloc)(ptr, size);
}
UNCHECKED void *aligned_alloc(size_t alignment, size_t size) noexcept {
  return refuses() ? nullptr : counted(REAL(memalign)(alignment, size));
}
UNCHECKED void free(void *ptr) noexcept { add(live_blocks, -(ptr != nullptr)), REAL(free)(ptr); }
}

// The C++ library's own operators call the functions above, but the sanitizer's do not.
#if SANITIZED
using std::align_val_t;
static void *or_throw(void *block) { return block ? block : throw std::bad_alloc(); }
void *operator new(size_t size) { return or_throw(malloc(size)); }
void *operator new[](size_t size) { return or_throw(malloc(size)); }
void *operator new(size_t size, const std::nothrow_t &) noexcept { return malloc(size); }
void *operator new(size_t size, align_val_t to) { return or_throw(aligned_alloc(static_cast<size_t>(to), size)); }
void operator delete(void *block) noexcept { free(block); }
void operator delete(void *block, size_t) noexcept { free(block); }
void operator delete[](void *block) noexcept { free(block); }
void operator delete[](void *block, size_t) noexcept { free(block); }
void operator delete(void *block, align_val_t) noexcept { free(block); }
void operator delete(void *block, size_t, align_val_t) noexcept { free(block); }
#endif

void note_report(const char *message) { reports++, memory_reports += std::strstr(message, "memory") != nullptr; }

int nothing_reported() { return reports == 0; }

void begin_attempt() { failures = reports = memory_reports = 0, armed = true; }

int end_attempt(int succeeded, const char *call) {
  armed = false;
  const char *fault = succeeded             ? (reports ? "reported an error but did not fail" : nullptr)
                      : failures == 0       ? "failed with enough memory"
                      : memory_reports == 0 ? "failed without reporting a lack of memory"
                                            : nullptr;
  if (fault) ck_abort_msg("%s %s, at allocation %ld", call, fault, doomed);
  if (failures > 0) persistent = false;
  return succeeded;
}

void fail_each_allocation(double (*scenario)(), long most) {
  doomed = -1;
  scenario(); // whatever is set up once for a process
  allocations = 0;
  const double expected = scenario();
  const long total = allocations, files = count_open_files();
  ck_assert(total > 0 && !std::isnan(expected));
  for (long i = 0; i < 2 * (total < most ? total : most); i++) {
    const long blocks = live_blocks;
    doomed = total <= most ? i / 2 : static_cast<long>(noise_below(total));
    allocations = 0, persistent = i % 2;
    const double result = scenario();
    if (result != expected) ck_abort_msg("%.17g for %.17g after allocation %ld failed", result, expected, doomed);
    if (!SANITIZED && live_blocks != blocks) ck_abort_msg("a leak after allocation %ld failed", doomed);
  }
  ck_assert_int_eq(count_open_files(), files);
  ck_assert_int_eq(count_matches("*.tmp"), 0);
}

void write_previous(const char *name) {
  FILE *file = std::fopen(name, "w");
  ck_assert(file && std::fputs(previous, file) >= 0 && std::fclose(file) == 0);
}

void check_previous(const char *name) {
  char text[2 * sizeof previous] = "";
  FILE *file = std::fopen(name, "r");
  ck_assert(file && std::fread(text, 1, sizeof text - 1, file) > 0 && std::fclose(file) == 0);
  ck_assert_str_eq(text, previous);
}

// HASH, by linear probing: the standard containers cannot keep their whole cursor in a HASH_NODE pointer.
#include "capi/nodelib/support/messages.h"

#include <nodelib/hash.h>

#include <algorithm>
#include <bit>
#include <vector>

using namespace nodal::nodelib;

namespace {

using Numify = unsigned long (*)(const void *, void *);
using Compare = int (*)(const void *, const void *, void *);

// The number of slots is a power of two, and at least half of them are free. A free slot is all zeros.
class Table : public HASH {
public:
  Table(size_t hint, Numify numify, Compare compare, void *context)
      : HASH{0}, slots_(2 * std::bit_ceil(std::clamp<size_t>(hint, 4, 1 << 16))), numify_(numify), compare_(compare),
        context_(context) {}

  void insert(void *element) {
    const unsigned long code = code_of(element);
    size_t at = slot_of(element, code);
    if (!slots_[at].nodal_code) {
      if (2 * (used + 1) > slots_.size()) {
        grow();
        at = free_slot(code);
      }
      used++;
    }
    slots_[at] = {element, code};
  }

  void *search(const void *element) const { return slots_[slot_of(element, code_of(element))].nodal_element; }

  void *remove(const void *element) {
    size_t gap = slot_of(element, code_of(element));
    const HASH_NODE removed = slots_[gap];
    if (!removed.nodal_code) return nullptr;
    // Each later element of the run moves back into the gap, unless that would put it before its home.
    for (size_t at = wrap(gap + 1); slots_[at].nodal_code; at = wrap(at + 1)) {
      if (wrap(at - home(slots_[at].nodal_code)) < wrap(at - gap)) continue;
      slots_[gap] = slots_[at];
      gap = at;
    }
    slots_[gap] = {};
    used--;
    return removed.nodal_element;
  }

  // The first slot in use after `node`. Null stands for both ends.
  HASH_NODE *after(HASH_NODE *node) {
    HASH_NODE *const end = slots_.data() + slots_.size();
    node = std::find_if(node ? node + 1 : slots_.data(), end, [](const HASH_NODE &slot) { return slot.nodal_code; });
    return node == end ? nullptr : node;
  }

  void clear() {
    std::fill(slots_.begin(), slots_.end(), HASH_NODE{});
    used = 0;
  }

private:
  // Programs' numbers may differ only in a few bits, high or low, so all are mixed. The result is never 0.
  unsigned long code_of(const void *element) const {
    unsigned long long code = numify_(element, context_);
    for (int round = 0; round < 2; round++) code = (code ^ code >> 32) * 0x9E3779B97F4A7C15;
    return static_cast<unsigned long>(code ^ code >> 32) << 1 | 1;
  }

  size_t wrap(size_t position) const { return position & (slots_.size() - 1); }
  size_t home(unsigned long code) const { return wrap(code >> 1); }

  // The slot of an equal element, or the free one where it belongs.
  size_t slot_of(const void *element, unsigned long code) const {
    size_t at = home(code);
    for (; slots_[at].nodal_code; at = wrap(at + 1))
      if (slots_[at].nodal_code == code && compare_(element, slots_[at].nodal_element, context_) == 0) break;
    return at;
  }

  size_t free_slot(unsigned long code) const {
    size_t at = home(code);
    while (slots_[at].nodal_code) at = wrap(at + 1);
    return at;
  }

  void grow() {
    std::vector<HASH_NODE> old(2 * slots_.size());
    old.swap(slots_);
    for (const HASH_NODE &slot : old)
      if (slot.nodal_code) slots_[free_slot(slot.nodal_code)] = slot;
  }

  std::vector<HASH_NODE> slots_;
  Numify numify_;
  Compare compare_;
  void *context_;
};

Table *table(HASH *hash) { return static_cast<Table *>(hash); }

} // namespace

HASH *hash_create(unsigned sz, Numify numify, Compare compare, void *obj) {
  if (!numify || !compare) {
    report(Level::error, __func__, "numify and compare must both be given");
    return nullptr;
  }
  return allocating<HASH *>(__func__, nullptr, [&] { return new Table(sz, numify, compare, obj); });
}

void hash_insert(HASH *hash, void *elem) {
  allocating(__func__, [&] { table(hash)->insert(elem); });
}

void *hash_search(HASH *hash, void *elem) { return table(hash)->search(elem); }

void *hash_delete(HASH *hash, void *elem) { return table(hash)->remove(elem); }

void *hash_iterate(HASH *hash, int *index, HASH_NODE **node) {
  *node = table(hash)->after(*node);
  *index = *node != nullptr;
  return *node ? (*node)->nodal_element : nullptr;
}

void hash_do_func(HASH *hash, void (*func)(void *elem)) {
  for (HASH_NODE *node = nullptr; (node = table(hash)->after(node));) func(node->nodal_element);
}

void hash_clear(HASH *hash) { table(hash)->clear(); }

void hash_destroy(HASH *hash) { delete table(hash); }

unsigned long hash_string_numify(const char *str) {
  unsigned long number = 0;
  for (; *str; str++) number = number << 2 ^ static_cast<unsigned long>(*str);
  return number;
}

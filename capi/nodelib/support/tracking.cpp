#include "capi/nodelib/support/tracking.h"

#include "lib/base/format.h"
#include "lib/base/shared_state.h"

#include <atomic>
#include <map>

namespace nodal::nodelib::tracking {
namespace {

struct Record {
  Site site;
  size_t bytes;
};

struct Ledger {
  std::map<const void *, Record> records;
  size_t allocations = 0, resizes = 0, releases = 0;
};

// Null until a program tracks a block, so that all other programs never take the lock.
constinit std::atomic<Ledger *> ledger = nullptr;

// Calls `use` with the ledger and the block's entry in it, under the lock. False if there is no such entry.
template <class Use> bool with_record(const void *block, const Use &use) {
  if (!ledger) return false;
  const SharedStateLock lock;
  Ledger *open = ledger;
  if (!open) return false;
  const auto entry = open->records.find(block);
  if (entry == open->records.end()) return false;
  use(*open, entry);
  return true;
}

} // namespace

void note_allocation(const void *block, size_t bytes, Site site) {
  const SharedStateLock lock;
  if (!ledger) ledger = new Ledger;
  Ledger &open = *ledger;
  open.records[block] = {site, bytes};
  open.allocations++;
}

bool note_resize(const void *block, Site site) noexcept {
  return with_record(block, [&](Ledger &open, auto entry) {
    entry->second.site = site;
    open.resizes++;
  });
}

bool note_release(const void *block) noexcept {
  return with_record(block, [](Ledger &open, auto) { open.releases++; });
}

void *move(const void *block, size_t bytes, FunctionRef<void *()> reallocate) {
  // The lock covers the reallocation, or another thread could be given the old address while it is on record.
  void *moved = nullptr;
  const bool tracked = with_record(block, [&](Ledger &open, auto entry) {
    moved = reallocate();
    auto node = open.records.extract(entry);
    node.key() = moved;
    node.mapped().bytes = bytes;
    open.records.insert(std::move(node));
  });
  return tracked ? moved : reallocate();
}

void forget(const void *block) noexcept {
  with_record(block, [](Ledger &open, auto entry) { open.records.erase(entry); });
}

void forget_all() noexcept {
  const SharedStateLock lock;
  delete ledger.exchange(nullptr);
}

std::string summary() {
  const SharedStateLock lock;
  const Ledger unused, &open = ledger ? *ledger : unused;
  std::string text = format("tracked calls: %zu to allocate, %zu to resize, %zu to free; live blocks: %zu\n",
                            open.allocations, open.resizes, open.releases, open.records.size());
  for (const auto &[block, record] : open.records)
    text += format("%s:%d: %zu bytes at %p\n", record.site.file, record.site.line, record.bytes, block);
  return text;
}

} // namespace nodal::nodelib::tracking

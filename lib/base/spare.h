// One object kept between calls for its memory, by something that many threads use at once.
#pragma once

#include <atomic>
#include <memory>

namespace nodal {

template <class T> class Spare {
public:
  Spare() = default;
  Spare(const Spare &) noexcept {} // a copy starts without one
  Spare &operator=(const Spare &) noexcept { return *this; }
  ~Spare() { delete kept_.load(); }

  // Calls use(object). A caller that finds it taken makes another, so nobody waits.
  template <class Use> void borrow(const Use &use) const {
    std::unique_ptr<T> object(kept_.exchange(nullptr));
    if (!object) object = std::make_unique<T>();
    use(*object);
    object.reset(kept_.exchange(object.release()));
  }

private:
  mutable std::atomic<T *> kept_{nullptr};
};

} // namespace nodal

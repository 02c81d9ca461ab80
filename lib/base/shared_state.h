// The lock on the little state that the whole process shares.
#pragma once

namespace nodal {

// Unlike a mutex of the caller's own, this is never left locked in the child of a fork. There is one for the whole
// library, so that there is no order to keep. It may be taken again while held. Call no program's code meanwhile.
class SharedStateLock {
public:
  SharedStateLock() noexcept;
  ~SharedStateLock();
  SharedStateLock(const SharedStateLock &) = delete;
  SharedStateLock &operator=(const SharedStateLock &) = delete;
};

} // namespace nodal

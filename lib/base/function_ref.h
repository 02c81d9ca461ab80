// A borrowed callable: std::function without the allocation. For parameters only.
#pragma once

#include <type_traits>
#include <utility>

namespace nodal {

template <class Signature> class FunctionRef;

template <class Result, class... Arguments> class FunctionRef<Result(Arguments...)> {
public:
  template <class Callable>
    requires std::is_invocable_r_v<Result, const Callable &, Arguments...>
  FunctionRef(const Callable &callable) noexcept
      : callable_(&callable), call_([](const void *stored, Arguments... arguments) -> Result {
          return (*static_cast<const Callable *>(stored))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
  const void *callable_;
  Result (*call_)(const void *, Arguments...);
};

} // namespace nodal

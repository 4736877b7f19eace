#pragma once

#include <concepts>
#include <utility>

namespace apsis {

template <typename Signature>
class FunctionRef;

/// Borrows a callable for the length of a call, without allocating. Use it only as a parameter.
template <typename Return, typename... Parameters>
class FunctionRef<Return(Parameters...)> {
 public:
  template <std::invocable<Parameters...> Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* erased, Parameters... parameters) -> Return {
          return (*static_cast<const Callable*>(erased))(std::forward<Parameters>(parameters)...);
        }) {}

  Return operator()(Parameters... parameters) const {
    return call_(callable_, std::forward<Parameters>(parameters)...);
  }

 private:
  const void* callable_;
  Return (*call_)(const void*, Parameters...);
};

}  // namespace apsis

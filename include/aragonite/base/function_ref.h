#pragma once

#include <type_traits>
#include <utility>

namespace aragonite {

template <typename Signature>
class FunctionRef;

// A callback parameter: refers to a callable without owning it. Abseil's would bring its headers
// into every file that walks a tree.
template <typename Result, typename... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <typename F,
            typename = std::enable_if_t<std::is_invocable_r_v<Result, const F&, Args...>>>
  FunctionRef(const F& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* f, Args... args) -> Result {
          return (*static_cast<const F*>(f))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace aragonite

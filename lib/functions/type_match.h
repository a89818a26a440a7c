#pragma once

#include <cstddef>
#include <optional>

#include "functions/call_binding.h"
#include "functions/signature.h"

namespace aragonite {

// Which implicit casts a match may use.
enum class Casts : uint8_t { kNone, kOfNull, kAll };

// The type that an argument of `type` has once it fits the pattern at `index`; nothing if it
// cannot. Variables are not looked at.
std::optional<DataType> MatchPattern(const CallBinding& call, const Signature& signature,
                                     size_t index, DataType type, Casts casts);

// The same for an argument of the call, with the implicit casts that its parameter allows.
std::optional<DataType> MatchArgument(const CallBinding& call, const Signature& signature,
                                      size_t argument);

}  // namespace aragonite

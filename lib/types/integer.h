#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"

// The ranges of the integral types.
namespace aragonite {

constexpr int IntegerBits(TypeKind integral) {
  return 8 << (static_cast<int>(integral) - static_cast<int>(TypeKind::kTinyInt));
}

// Keeps the low bits, as a narrowing conversion does in Java.
constexpr int64_t WrapInteger(Int128 value, TypeKind integral) {
  const int unused = 64 - IntegerBits(integral);
  return static_cast<int64_t>(static_cast<uint64_t>(value) << unused) >> unused;
}

constexpr std::optional<int64_t> NarrowInteger(Int128 value, TypeKind integral) {
  const int64_t wrapped = WrapInteger(value, integral);
  return wrapped == value ? std::optional(wrapped) : std::nullopt;
}

// The value of a run of digits. Past 2^64 it stops growing, so that it fits no integral type.
constexpr Int128 ValueOfDigits(std::string_view digits, bool negative = false) {
  Int128 value = 0;
  for (const char c : digits) {
    if (value <= UINT64_MAX) value = value * 10 + (c - '0');
  }
  return negative ? -value : value;
}

}  // namespace aragonite

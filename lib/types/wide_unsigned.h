#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace aragonite {

__extension__ using UInt128 = unsigned __int128;

// An unsigned integer that holds the product of three 38-digit numbers.
class WideUnsigned {
 public:
  struct Division;

  explicit WideUnsigned(UInt128 value = 0)
      : limbs_{static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64)} {}

  [[nodiscard]] bool is_narrow() const { return *this == WideUnsigned(low()); }
  [[nodiscard]] UInt128 low() const { return UInt128{limbs_[1]} << 64 | limbs_[0]; }

  bool operator==(const WideUnsigned& other) const = default;
  std::strong_ordering operator<=>(const WideUnsigned& other) const;
  WideUnsigned operator+(const WideUnsigned& other) const;
  // `other` must not be greater.
  WideUnsigned operator-(const WideUnsigned& other) const;
  WideUnsigned operator*(UInt128 factor) const;
  // `divisor` must not be zero.
  [[nodiscard]] Division DivideBy(const WideUnsigned& divisor) const;

 private:
  static constexpr size_t kLimbs = 6;

  // The least significant first.
  std::array<uint64_t, kLimbs> limbs_;
};

struct WideUnsigned::Division {
  WideUnsigned quotient;
  WideUnsigned remainder;
};

}  // namespace aragonite

#include "types/wide_unsigned.h"

namespace aragonite {

std::strong_ordering WideUnsigned::operator<=>(const WideUnsigned& other) const {
  size_t i = kLimbs - 1;
  while (i > 0 && limbs_[i] == other.limbs_[i]) --i;
  return limbs_[i] <=> other.limbs_[i];
}

WideUnsigned WideUnsigned::operator+(const WideUnsigned& other) const {
  WideUnsigned sum;
  UInt128 carry = 0;
  for (size_t i = 0; i < kLimbs; ++i, carry >>= 64) {
    carry += UInt128{limbs_[i]} + other.limbs_[i];
    sum.limbs_[i] = static_cast<uint64_t>(carry);
  }
  return sum;
}

WideUnsigned WideUnsigned::operator-(const WideUnsigned& other) const {
  WideUnsigned difference;
  UInt128 borrow = 0;
  for (size_t i = 0; i < kLimbs; ++i) {
    const UInt128 limb = UInt128{limbs_[i]} - other.limbs_[i] - borrow;
    difference.limbs_[i] = static_cast<uint64_t>(limb);
    borrow = limb >> 127;
  }
  return difference;
}

WideUnsigned WideUnsigned::operator*(UInt128 factor) const {
  WideUnsigned product;
  for (size_t shift = 0; factor != 0; ++shift, factor >>= 64) {
    UInt128 carry = 0;
    for (size_t i = shift; i < kLimbs; ++i, carry >>= 64) {
      carry += UInt128{limbs_[i - shift]} * static_cast<uint64_t>(factor) + product.limbs_[i];
      product.limbs_[i] = static_cast<uint64_t>(carry);
    }
  }
  return product;
}

WideUnsigned::Division WideUnsigned::DivideBy(const WideUnsigned& divisor) const {
  if (is_narrow() && divisor.is_narrow()) {
    return {WideUnsigned(low() / divisor.low()), WideUnsigned(low() % divisor.low())};
  }
  WideUnsigned quotient;
  WideUnsigned remainder;
  for (size_t bit = kLimbs * 64; bit-- > 0;) {
    remainder = remainder + remainder;
    remainder.limbs_[0] |= limbs_[bit / 64] >> (bit % 64) & 1;
    if (remainder >= divisor) {
      remainder = remainder - divisor;
      quotient.limbs_[bit / 64] |= uint64_t{1} << (bit % 64);
    }
  }
  return {quotient, remainder};
}

}  // namespace aragonite

#include "types/decimal.h"

#include <algorithm>
#include <array>

#include "types/floating.h"
#include "types/integer.h"
#include "types/text_cursor.h"
#include "types/wide_unsigned.h"

namespace aragonite {
namespace {

constexpr int kMaxPrecision = DataType::kMaxDecimalPrecision;

constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxPrecision + 1> powers = {1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

UInt128 Magnitude(Int128 value) {
  return value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
}

WideUnsigned TimesPowerOfTen(WideUnsigned value, int exponent) {
  for (; exponent > 0; exponent -= kMaxPrecision) {
    value = value * kPowersOfTen[std::min(exponent, kMaxPrecision)];
  }
  return value;
}

// The unscaled magnitude at a scale no less than the value's own.
WideUnsigned MagnitudeAt(Decimal value, int scale) {
  return TimesPowerOfTen(WideUnsigned(Magnitude(value.unscaled)), scale - value.scale);
}

// How the digits that rounding drops compare with half a unit.
enum class Dropped : uint8_t { kNothing, kBelowHalf, kHalf, kAboveHalf };

bool RoundsAway(Rounding rounding, Dropped dropped, bool negative, bool odd) {
  if (dropped == Dropped::kNothing) return false;
  switch (rounding) {
    case Rounding::kHalfUp:
      return dropped >= Dropped::kHalf;
    case Rounding::kHalfEven:
      return dropped == Dropped::kAboveHalf || (dropped == Dropped::kHalf && odd);
    case Rounding::kFloor:
      return negative;
    case Rounding::kCeiling:
      return !negative;
    case Rounding::kDown:
      break;
  }
  return false;
}

WideUnsigned RoundedQuotient(const WideUnsigned& dividend, const WideUnsigned& divisor,
                             bool negative, Rounding rounding) {
  const auto [quotient, remainder] = dividend.DivideBy(divisor);
  if (remainder == WideUnsigned()) return quotient;
  const WideUnsigned twice = remainder + remainder;
  Dropped dropped = twice < divisor ? Dropped::kBelowHalf : Dropped::kAboveHalf;
  if (twice == divisor) dropped = Dropped::kHalf;
  const bool away = RoundsAway(rounding, dropped, negative, (quotient.low() & 1) != 0);
  return away ? quotient + WideUnsigned(1) : quotient;
}

std::optional<Int128> Fit(const WideUnsigned& magnitude, bool negative, DataType result) {
  if (magnitude >= WideUnsigned(kPowersOfTen[result.precision()])) return std::nullopt;
  const auto value = static_cast<Int128>(magnitude.low());
  return negative ? -value : value;
}

std::optional<Int128> Rescale(const WideUnsigned& magnitude, int scale, bool negative,
                              DataType result, Rounding rounding = Rounding::kHalfUp) {
  if (scale <= result.scale()) {
    return Fit(TimesPowerOfTen(magnitude, result.scale() - scale), negative, result);
  }
  const WideUnsigned unit = TimesPowerOfTen(WideUnsigned(1), scale - result.scale());
  return Fit(RoundedQuotient(magnitude, unit, negative, rounding), negative, result);
}

std::string_view WithoutLeadingZeros(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

Int128 PowerOfTen(int exponent) { return kPowersOfTen[exponent]; }

int CountDigits(Int128 value) {
  int digits = 1;
  while (digits <= kMaxPrecision && !FitsPrecision(value, digits)) ++digits;
  return digits;
}

bool FitsPrecision(Int128 unscaled, int precision) {
  return Magnitude(unscaled) < static_cast<UInt128>(kPowersOfTen[precision]);
}

std::optional<Int128> AddDecimals(Decimal a, Decimal b, DataType result) {
  const int scale = std::max(a.scale, b.scale);
  const WideUnsigned x = MagnitudeAt(a, scale);
  const WideUnsigned y = MagnitudeAt(b, scale);
  if ((a.unscaled < 0) == (b.unscaled < 0)) return Rescale(x + y, scale, a.unscaled < 0, result);
  return x >= y ? Rescale(x - y, scale, a.unscaled < 0, result)
                : Rescale(y - x, scale, b.unscaled < 0, result);
}

std::optional<Int128> SubtractDecimals(Decimal a, Decimal b, DataType result) {
  return AddDecimals(a, {-b.unscaled, b.scale}, result);
}

std::optional<Int128> MultiplyDecimals(Decimal a, Decimal b, DataType result) {
  return Rescale(WideUnsigned(Magnitude(a.unscaled)) * Magnitude(b.unscaled), a.scale + b.scale,
                 (a.unscaled < 0) != (b.unscaled < 0), result);
}

std::optional<Int128> DivideDecimals(Decimal a, Decimal b, DataType result, Rounding rounding) {
  const bool negative = (a.unscaled < 0) != (b.unscaled < 0);
  const int scale = std::max(a.scale, b.scale + result.scale());
  const WideUnsigned dividend = MagnitudeAt(a, scale);
  const WideUnsigned divisor = MagnitudeAt(b, scale - result.scale());
  return Fit(RoundedQuotient(dividend, divisor, negative, rounding), negative, result);
}

std::optional<Int128> RemainderOfDecimals(Decimal a, Decimal b, DataType result) {
  const int scale = std::max(a.scale, b.scale);
  return Rescale(MagnitudeAt(a, scale).DivideBy(MagnitudeAt(b, scale)).remainder, scale,
                 a.unscaled < 0, result);
}

int CompareDecimals(Decimal a, Decimal b) {
  const int sign = a.unscaled < 0 ? -1 : 1;
  if ((a.unscaled < 0) != (b.unscaled < 0)) return sign;
  const int scale = std::max(a.scale, b.scale);
  const WideUnsigned x = MagnitudeAt(a, scale);
  const WideUnsigned y = MagnitudeAt(b, scale);
  if (x == y) return 0;
  return x > y ? sign : -sign;
}

std::optional<Int128> RescaleDecimal(Decimal value, DataType result, Rounding rounding) {
  return Rescale(WideUnsigned(Magnitude(value.unscaled)), value.scale, value.unscaled < 0, result,
                 rounding);
}

std::optional<Int128> RoundDecimal(Decimal value, int digits, Rounding rounding, DataType result) {
  if (digits >= value.scale) return RescaleDecimal(value, result);
  // Further left, the outcome is the same: zero, or too large for any type.
  digits = std::max(digits, -kMaxPrecision - 1);
  const bool negative = value.unscaled < 0;
  const WideUnsigned unit = TimesPowerOfTen(WideUnsigned(1), value.scale - digits);
  const WideUnsigned units =
      RoundedQuotient(WideUnsigned(Magnitude(value.unscaled)), unit, negative, rounding);
  return Rescale(units, digits, negative, result);
}

double DecimalToDouble(Decimal value) {
  // With both operands exact, the division is the only rounding.
  if (FitsPrecision(value.unscaled, 15) && value.scale >= 0 && value.scale <= 22) {
    return static_cast<double>(value.unscaled) / static_cast<double>(kPowersOfTen[value.scale]);
  }
  return ParseDouble(FormatDecimal(value)).value_or(0);
}

float DecimalToFloat(Decimal value) { return ParseFloat(FormatDecimal(value)).value_or(0); }

std::optional<Int128> DoubleToDecimal(double value, DataType result, Rounding rounding) {
  const std::string text = FormatDouble(value);
  const std::optional<DecimalText> number = DecimalText::Parse(text);
  return number ? number->To(result, rounding) : std::nullopt;
}

std::string FormatDecimal(Decimal value) {
  std::string out(std::max(-value.scale, 0), '0');
  UInt128 rest = Magnitude(value.unscaled);
  for (int place = 0; rest != 0 || place <= value.scale; ++place, rest /= 10) {
    if (place == value.scale && place > 0) out += '.';
    out += static_cast<char>('0' + rest % 10);
  }
  if (value.unscaled < 0) out += '-';
  std::reverse(out.begin(), out.end());
  return out;
}

std::optional<DecimalText> DecimalText::Parse(std::string_view text) {
  TextCursor cursor(text);
  DecimalText number;
  number.negative = cursor.AcceptSign();
  const std::string_view leading = cursor.Digits();
  number.whole = WithoutLeadingZeros(leading);
  if (cursor.Accept('.')) number.fraction = cursor.Digits();
  if (leading.empty() && number.fraction.empty()) return std::nullopt;
  if (cursor.Accept('e') || cursor.Accept('E')) {
    const bool minus = cursor.AcceptSign();
    const std::string_view digits = cursor.Digits();
    if (digits.empty()) return std::nullopt;
    constexpr Int128 kLimit = Int128{1} << 40;
    number.exponent =
        static_cast<int64_t>(std::clamp(ValueOfDigits(digits, minus), -kLimit, kLimit));
  }
  if (!cursor.at_end()) return std::nullopt;
  return number;
}

int64_t DecimalText::precision() const {
  const size_t digits =
      whole.empty() ? WithoutLeadingZeros(fraction).size() : whole.size() + fraction.size();
  return std::max<int64_t>(static_cast<int64_t>(digits), 1);
}

std::optional<Int128> DecimalText::To(DataType result, Rounding rounding) const {
  const int64_t kept = static_cast<int64_t>(whole.size()) + exponent + result.scale();
  const Int128 full = kPowersOfTen[result.precision() - 1];
  Int128 magnitude = 0;
  Dropped dropped = Dropped::kNothing;
  int64_t place = 0;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char c : digits) {
      if (place < kept) {
        if (magnitude >= full) return std::nullopt;
        magnitude = magnitude * 10 + (c - '0');
      } else if (place == kept && c >= '5') {
        dropped = c == '5' ? Dropped::kHalf : Dropped::kAboveHalf;
      } else if (c != '0') {
        dropped = dropped >= Dropped::kHalf ? Dropped::kAboveHalf : Dropped::kBelowHalf;
      }
      ++place;
    }
  }
  for (; place < kept && magnitude != 0; ++place) {
    if (magnitude >= full) return std::nullopt;
    magnitude *= 10;
  }
  if (RoundsAway(rounding, dropped, negative, (magnitude & 1) != 0)) ++magnitude;
  if (!FitsPrecision(magnitude, result.precision())) return std::nullopt;
  return negative ? -magnitude : magnitude;
}

}  // namespace aragonite

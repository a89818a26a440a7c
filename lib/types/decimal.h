#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"

// Decimals of up to 38 digits. A result that does not fit its type is an empty optional.
namespace aragonite {

// unscaled * 10^-scale.
struct Decimal {
  Int128 unscaled = 0;
  int scale = 0;
};

// kDown is towards zero.
enum class Rounding : uint8_t { kHalfUp, kHalfEven, kFloor, kCeiling, kDown };

// The decimal type that holds a numeric type: DECIMAL(10,0) for INT, DECIMAL(30,15) for DOUBLE.
DataType DecimalTypeOf(DataType numeric);

// The narrowest type of one value: DECIMAL(3,0) for 100, DECIMAL(2,2) for 0.05.
DataType DecimalTypeOfValue(Decimal value);

// Both cut to 38.
DataType BoundedDecimalType(int precision, int scale);

// Past 38 digits, gives up digits of the fraction (down to six) to keep those before the point.
DataType AdjustedDecimalType(int precision, int scale);

// The result types of + and -, *, / and % on two decimal types.
DataType DecimalSumType(DataType a, DataType b, bool allow_precision_loss = true);
DataType DecimalProductType(DataType a, DataType b, bool allow_precision_loss = true);
DataType DecimalQuotientType(DataType a, DataType b, bool allow_precision_loss = true);
DataType DecimalRemainderType(DataType a, DataType b, bool allow_precision_loss = true);

// `exponent` is 0 to 38.
Int128 PowerOfTen(int exponent);

// 1 for zero.
int CountDigits(Int128 value);

bool FitsPrecision(Int128 unscaled, int precision);

// The exact result, rounded half up to the decimal type `result`. A divisor must not be zero.
std::optional<Int128> AddDecimals(Decimal a, Decimal b, DataType result);
std::optional<Int128> SubtractDecimals(Decimal a, Decimal b, DataType result);
std::optional<Int128> MultiplyDecimals(Decimal a, Decimal b, DataType result);
std::optional<Int128> DivideDecimals(Decimal a, Decimal b, DataType result,
                                     Rounding rounding = Rounding::kHalfUp);
// It has the sign of `a`.
std::optional<Int128> RemainderOfDecimals(Decimal a, Decimal b, DataType result);

// Negative, 0 or positive.
int CompareDecimals(Decimal a, Decimal b);

// The unscaled value in the decimal type `result`.
std::optional<Int128> RescaleDecimal(Decimal value, DataType result,
                                     Rounding rounding = Rounding::kHalfUp);

// Rounds to `digits` after the point (before it, if negative), then converts to `result`.
std::optional<Int128> RoundDecimal(Decimal value, int digits, Rounding rounding, DataType result);

// The nearest double, and the nearest float.
double DecimalToDouble(Decimal value);
float DecimalToFloat(Decimal value);

// Goes by the shortest digits that print the double, so 0.1 is 0.1. Nothing for NaN or infinity.
std::optional<Int128> DoubleToDecimal(double value, DataType result,
                                      Rounding rounding = Rounding::kHalfUp);

// With no exponent: "-0.050".
std::string FormatDecimal(Decimal value);

// A number as it is written, of any size: sign, digits, point, digits, exponent.
struct DecimalText {
  bool negative = false;
  // Without leading zeros.
  std::string_view whole = {};
  std::string_view fraction = {};
  int64_t exponent = 0;

  // "-1.50e3", ".5", "7."; no blanks.
  static std::optional<DecimalText> Parse(std::string_view text);

  // As Java's BigDecimal counts them: 2 and 3 for 0.050, 1 and -2 for 1e2.
  [[nodiscard]] int64_t precision() const;
  [[nodiscard]] int64_t scale() const { return static_cast<int64_t>(fraction.size()) - exponent; }

  [[nodiscard]] std::optional<Int128> To(DataType result,
                                         Rounding rounding = Rounding::kHalfUp) const;
};

}  // namespace aragonite

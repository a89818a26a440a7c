#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "base/concat.h"
#include "functions/overflow.h"
#include "functions/row.h"
#include "types/decimal.h"

namespace aragonite {
namespace {

constexpr DataType kWhole = DataType::Decimal(DataType::kMaxDecimalPrecision, 0);

// No number has a digit further from the point than this.
constexpr int64_t kMaxDigits = 400;

int DigitsOf(const Value& digits) {
  return digits.is_null() ? 0
                          : static_cast<int>(std::clamp(digits.as_int(), -kMaxDigits, kMaxDigits));
}

// A decimal gains a digit before the point, for the carry.
DataType BindRound(CallBinding& call) {
  const DataType type = call.type(0);
  if (!type.Is(TypeKind::kDecimal)) return type;
  const int digits = DigitsOf(call.constant(1).value_or(Value()));
  const int whole = type.precision() - type.scale() + 1;
  if (digits < 0) return BoundedDecimalType(std::max(whole, 1 - digits), 0);
  const int scale = std::min(type.scale(), digits);
  return BoundedDecimalType(whole + scale, scale);
}

// Goes by the shortest digits that print the value, so 2.675 rounds up although its double is less.
double RoundDouble(double value, int digits, Rounding rounding) {
  if (!std::isfinite(value)) return value;
  char buffer[32];
  const char* end =
      std::to_chars(buffer, std::end(buffer), value, std::chars_format::scientific).ptr;
  DecimalText text = *DecimalText::Parse({buffer, static_cast<size_t>(end - buffer)});
  if (text.scale() <= digits) return value == 0 ? 0 : value;
  text.exponent += digits;
  const auto units = static_cast<int64_t>(*text.To(kWhole, rounding));
  const std::string rounded = Concat(units, 'e', -digits);
  double result = std::copysign(std::numeric_limits<double>::infinity(), value);
  std::from_chars(rounded.data(), rounded.data() + rounded.size(), result);
  return result;
}

template <Rounding kRounding, OnError kOnError>
Value Round(const KernelCall& call) {
  const Value& value = call.arguments[0];
  const int digits = DigitsOf(call.arguments[1]);
  if (call.result.is_floating()) {
    return FitFloating(RoundDouble(value.as_double(), digits, kRounding), call.result);
  }
  if (call.result.is_integral()) {
    const auto rounded = RoundDecimal({value.as_int(), 0}, std::min(digits, 0), kRounding, kWhole);
    return FitInteger(*rounded, call.result, kOnError);
  }
  const Decimal decimal{value.as_decimal(), call.types[0].scale()};
  return FitDecimal(RoundDecimal(decimal, digits, kRounding, call.result), call.result,
                    OnError::kRaise);
}

Value RoundToEven(const KernelCall& call) {
  return Value::Double(std::nearbyint(call.arguments[0].as_double()));
}

using enum Rounding;
using enum OnError;

constexpr const char* kRound = "(expr: numeric, scale: const int = 0) -> ?";

constexpr Function kRows[] = {
    Row("round", "(exact double|float) -> double", RoundToEven, Only(kStandardFunctions)),
    Row("round", kRound, Round<kHalfUp, kRaise>, BindRound, kMayRaise, Only(kStrictFunctions)),
    Row("round", kRound, Round<kHalfUp, kWrap>, BindRound, kMayRaise, Only(kLenientFunctions)),
    Row("bround", kRound, Round<kHalfEven, kRaise>, BindRound, kMayRaise, Only(kStrictFunctions)),
    Row("bround", kRound, Round<kHalfEven, kWrap>, BindRound, kMayRaise, Only(kLenientFunctions)),
};

}  // namespace

std::span<const Function> RoundingFunctions() { return kRows; }

}  // namespace aragonite

// Functions of numbers that are not operators and do not round.

#include <numbers>

#include "functions/dialect_rows.h"
#include "functions/operands.h"
#include "functions/refusals.h"
#include "types/decimal.h"

namespace aragonite {
namespace {

using enum TypeKind;

Value Euler(const KernelCall& /*call*/) { return Value::Double(std::numbers::e); }
Value Pi(const KernelCall& /*call*/) { return Value::Double(std::numbers::pi); }

DataType BindPositiveModulo(CallBinding& call) {
  const DataType type = UnifyOperands(call, {kNumericKinds, "numbers"});
  if (!type.Is(kDecimal)) return type;
  return DecimalRemainderType(call.type(0), call.type(1),
                              call.dialect().Has(Feature::kDecimalPrecisionLoss));
}

DataType BindWidthBucket(CallBinding& call) {
  for (const size_t bound : {1, 2}) {
    if (call.type(bound).kind() != call.type(0).kind()) {
      FailNoCommonType(call, bound, call.type(bound), call.type(0));
    }
  }
  return kBigInt;
}

constexpr const char* kOfOne = "(double) -> double";
constexpr const char* kOfTwo = "(double, double) -> double";
constexpr Shown kUpperCase("$F($*)");
constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;

constexpr Function kRows[] = {
    NonStandardRow("e", "() -> double", Euler, kUpperCase),
    Row("pi", "() -> double", Pi, kUpperCase),

    // Outside their domains these give NaN or NULL, where PostgreSQL raises.
    NonStandardRow("acos", kOfOne, kUpperCase),
    NonStandardRow("acosh", kOfOne, kUpperCase),
    NonStandardRow("asin", kOfOne, kUpperCase),
    NonStandardRow("atanh", kOfOne, kUpperCase),
    NonStandardRow("cos", kOfOne, kUpperCase),
    NonStandardRow("cot", kOfOne, kUpperCase),
    NonStandardRow("sin", kOfOne, kUpperCase),
    NonStandardRow("tan", kOfOne, kUpperCase),
    NonStandardRow("exp", kOfOne, kUpperCase),
    NonStandardRow("sqrt", kOfOne, kUpperCase),
    NonStandardRow("power pow", kOfTwo, Shown("pow:$f($*);$F($*)")),
    NonStandardRow("ln", kOfOne, kOrNull),
    NonStandardRow("log10", kOfOne, kOrNull, kUpperCase),
    NonStandardRow("log2", kOfOne, kOrNull, kUpperCase),
    NonStandardRow("log", kOfOne, kOrNull, Shown("LOG(E(), $1)")),
    NonStandardRow("log", kOfTwo, kOrNull, kUpperCase),
    StandardRow("acos", kOfOne, kMayRaise),
    StandardRow("acosh", kOfOne, kMayRaise),
    StandardRow("asin", kOfOne, kMayRaise),
    StandardRow("atanh", kOfOne, kMayRaise),
    StandardRow("cos", kOfOne, kMayRaise),
    StandardRow("cot", kOfOne, kMayRaise),
    StandardRow("sin", kOfOne, kMayRaise),
    StandardRow("tan", kOfOne, kMayRaise),
    StandardRow("exp", kOfOne, kMayRaise),
    StandardRow("sqrt", kOfOne, kMayRaise),
    StandardRow("power pow", kOfTwo, kMayRaise),
    StandardRow("ln", kOfOne, kMayRaise),
    StandardRow("log10 log", kOfOne, kMayRaise),
    StandardRow("log", kOfTwo, kMayRaise),

    Row("asinh", kOfOne, kUpperCase),
    Row("atan", kOfOne, kUpperCase),
    Row("atan2", kOfTwo, kUpperCase),
    Row("cbrt", kOfOne, kUpperCase),
    Row("cosh", kOfOne, kUpperCase),
    Row("sinh", kOfOne, kUpperCase),
    Row("tanh", kOfOne, kUpperCase),
    Row("degrees", kOfOne, kUpperCase),
    Row("radians", kOfOne, kUpperCase),
    SparkRow("csc", kOfOne, kUpperCase),
    SparkRow("sec", kOfOne, kUpperCase),
    SparkRow("expm1", kOfOne, kUpperCase),
    SparkRow("log1p", kOfOne, kOrNull, kUpperCase),
    SparkRow("hypot", kOfTwo, kUpperCase),

    SparkRow("signum sign", "(double|interval) -> double", Shown("sign:$f($1);$F($1)")),
    Row("sign", kOfOne, Except(kSparkAndHiveFunctions)),
    Row("sign", "(decimal) -> decimal(1, 0)", Except(kSparkAndHiveFunctions)),
    SparkRow("pmod", "(any, any) -> ?", BindPositiveModulo, kMayRaise, kInAnsiMode),
    SparkRow("pmod", "(any, any) -> ?", BindPositiveModulo, kOrNull, kInLenientMode),
    SparkRow("factorial", "(int) -> bigint", kOrNull),
    StandardRow("factorial", "(bigint) -> decimal(38, 0)", kMayRaise),
    StandardRow("gcd", "(integral T, integral T) -> T", kMayRaise),
    StandardRow("lcm", "(integral T, integral T) -> T", kMayRaise),
    SparkRow("width_bucket", "(double|interval, double|interval, double|interval, bigint) -> ?",
             BindWidthBucket, kOrNull),
    StandardRow("width_bucket", "(double, double, double, int) -> int", kMayRaise),
};

}  // namespace

std::span<const Function> MathFunctions() { return kRows; }

}  // namespace aragonite

// Functions that give another value at each call. Nothing folds them, so they need no kernel.

#include "base/failure.h"
#include "functions/arguments.h"
#include "functions/dialect_rows.h"

namespace aragonite {
namespace {

using enum TypeKind;

DataType BindSeed(CallBinding& call) {
  if (call.count() == 1 && !call.is_constant(0)) {
    Fail("SEED_EXPRESSION_IS_UNFOLDABLE", call.span(), "the seed of ", Quoted(call.name()),
         " must be a constant");
  }
  return kDouble;
}

// Of two decimals it is the one with more digits, not one that holds both.
DataType BindUniform(CallBinding& call) {
  const DataType low = call.type(0);
  const DataType high = call.type(1);
  if (low.is_floating() || high.is_floating()) {
    return low.Is(kDouble) || high.Is(kDouble) ? kDouble : kFloat;
  }
  if (low.Is(kDecimal) && high.Is(kDecimal)) return low.precision() > high.precision() ? low : high;
  return low.kind() > high.kind() ? low : high;
}

DataType BindUuid(CallBinding& call) {
  CheckLiteralSeed(call, 0);
  return kString;
}

constexpr const char* kSeeded = "(exact int|bigint?) -> double";

constexpr Function kRows[] = {
    NonStandardRow("rand random", kSeeded, BindSeed, Nulls::kNever, kVolatile, Shown("rand($*)")),
    StandardRow("random", "() -> double", Nulls::kNever, kVolatile),
    SparkRow("randn", kSeeded, BindSeed, Nulls::kNever, kVolatile),
    SparkRow("uniform", "(const exact numeric, const exact numeric, const exact int|bigint?) -> ?",
             BindUniform, Nulls::kOnlyIfSomeArgument, kVolatile),
    SparkRow("randstr", "(const int, const exact int|bigint?) -> string", Nulls::kNever, kVolatile,
             kMayRaise),
    NonStandardRow("uuid", "(any?) -> string", BindUuid, Nulls::kNever, kVolatile, Shown("uuid()")),
    StandardRow("gen_random_uuid", "() -> string", Nulls::kNever, kVolatile),
};

}  // namespace

std::span<const Function> RandomFunctions() { return kRows; }

}  // namespace aragonite

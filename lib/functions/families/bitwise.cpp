#include "functions/dialect_rows.h"
#include "functions/operands.h"
#include "functions/overflow.h"
#include "functions/refusals.h"

namespace aragonite {
namespace {

DataType BindBits(CallBinding& call) {
  return UnifyOperands(call, {kIntegralKinds, "integers", TypeKind::kInt});
}

DataType BindBitmapCount(CallBinding& call) {
  if (!call.type(0).Is(TypeKind::kBinary)) FailArgumentType(call, 0, "a BINARY");
  return TypeKind::kBigInt;
}

int64_t Left(const KernelCall& call) { return call.arguments[0].as_int(); }
int64_t Right(const KernelCall& call) { return call.arguments[1].as_int(); }

Value BitAnd(const KernelCall& call) { return Value::Int(Left(call) & Right(call)); }
Value BitOr(const KernelCall& call) { return Value::Int(Left(call) | Right(call)); }
Value BitXor(const KernelCall& call) { return Value::Int(Left(call) ^ Right(call)); }
Value BitNot(const KernelCall& call) { return Value::Int(~Left(call)); }

// As in Java, only the low bits of the distance count.
int64_t Distance(const KernelCall& call) {
  return Right(call) & (call.result.Is(TypeKind::kInt) ? 31 : 63);
}

Value ShiftLeft(const KernelCall& call) {
  return FitInteger(static_cast<uint64_t>(Left(call)) << Distance(call), call.result,
                    OnError::kWrap);
}

Value ShiftRight(const KernelCall& call) { return Value::Int(Left(call) >> Distance(call)); }

Value ShiftRightUnsigned(const KernelCall& call) {
  const uint64_t mask = call.result.Is(TypeKind::kInt) ? UINT32_MAX : UINT64_MAX;
  return FitInteger((static_cast<uint64_t>(Left(call)) & mask) >> Distance(call), call.result,
                    OnError::kWrap);
}

constexpr Function kRows[] = {
    Row("&", "(any, any) -> ?", BitAnd, BindBits),
    Row("|", "(any, any) -> ?", BitOr, BindBits),
    Row("^", "(any, any) -> ?", BitXor, BindBits),
    Row("~", "(integral) -> $1", BitNot),
    NonStandardRow("shiftleft <<", "(int|bigint, int) -> $1", ShiftLeft),
    NonStandardRow("shiftright >>", "(int|bigint, int) -> $1", ShiftRight),
    NonStandardRow("shiftrightunsigned >>>", "(int|bigint, int) -> $1", ShiftRightUnsigned),
    SparkRow("bit_count", "(exact integral|boolean) -> int"),
    SparkRow("bit_get getbit", "(integral, int) -> tinyint", kMayRaise),
    SparkRow("bitmap_bit_position", "(bigint) -> bigint"),
    SparkRow("bitmap_bucket_number", "(bigint) -> bigint"),
    SparkRow("bitmap_count", "(any) -> ?", BindBitmapCount),
};

}  // namespace

std::span<const Function> BitwiseFunctions() { return kRows; }

}  // namespace aragonite

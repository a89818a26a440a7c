#include "base/failure.h"
#include "functions/operands.h"
#include "functions/row.h"
#include "types/coercion.h"

namespace aragonite {
namespace {

// A chain is refused as its pairs would be: a string is cast only beside a boolean.
DataType BindConnective(CallBinding& call) {
  const size_t count = call.count();
  for (size_t i = 0; i < count; ++i) {
    const DataType type = call.type(i);
    if (type.Is(TypeKind::kBoolean) || type.Is(TypeKind::kUnknown)) continue;
    const DataType other = i == 0 ? call.type(1) : TypeKind::kBoolean;
    const bool is_promoted = type.is_string() && other.Is(TypeKind::kBoolean) &&
                             CanCastImplicitly(type, other, call.dialect().coercion);
    if (!type.Is(TypeKind::kNull) && !is_promoted) {
      Fail(CommonTypeOf(call, type, other) && !other.Is(TypeKind::kBoolean)
               ? "DATATYPE_MISMATCH.BINARY_OP_WRONG_TYPE"
               : "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES",
           call.span(), "operand ", i + 1, " of ", Quoted(call.name()), " is ",
           FormatType(type, TypeSpelling::kSql), ", but must be a BOOLEAN");
    }
    call.Coerce(i, TypeKind::kBoolean);
  }
  return TypeKind::kBoolean;
}

// One operand that is `kDecisive` decides: FALSE for AND, TRUE for OR.
template <bool kDecisive>
Value Connect(const KernelCall& call) {
  Value result = Value::Bool(!kDecisive);
  for (const Value& operand : call.arguments) {
    if (operand.is_null()) {
      result = operand;
    } else if (operand.as_bool() == kDecisive) {
      return operand;
    }
  }
  return result;
}

Value Not(const KernelCall& call) { return Value::Bool(!call.arguments[0].as_bool()); }

Value IsNull(const KernelCall& call) { return Value::Bool(call.arguments[0].is_null()); }

Value IsNotNull(const KernelCall& call) { return Value::Bool(!call.arguments[0].is_null()); }

template <bool kTruth>
Value Is(const KernelCall& call) {
  return Value::Bool(call.arguments[0] == Value::Bool(kTruth));
}

template <bool kTruth>
Value IsNot(const KernelCall& call) {
  return Value::Bool(call.arguments[0] != Value::Bool(kTruth));
}

constexpr const char* kTest = "(boolean) -> boolean";

constexpr Function kRows[] = {
    Row("and", "(any, any, any...) -> boolean", Connect<false>, BindConnective, Op::kAnd,
        Nulls::kOnlyIfSomeArgument, Shown("($1 AND $2)")),
    Row("or", "(any, any, any...) -> boolean", Connect<true>, BindConnective, Op::kOr,
        Nulls::kOnlyIfSomeArgument, Shown("($1 OR $2)")),
    Row("not !", kTest, Not, Op::kNot, Shown("(NOT $1)")),
    Row("isnull", "(any) -> boolean", IsNull, Op::kIsNull, Nulls::kNever, Shown("($1 IS NULL)")),
    Row("isnotnull", "(any) -> boolean", IsNotNull, Op::kIsNotNull, Nulls::kNever,
        Shown("($1 IS NOT NULL)")),
    Row("istrue", kTest, Is<true>, Op::kIsTrue, Nulls::kNever, Only(kHiveFunctions)),
    Row("isfalse", kTest, Is<false>, Op::kIsFalse, Nulls::kNever, Only(kHiveFunctions)),
    Row("isnottrue", kTest, IsNot<true>, Nulls::kNever, Only(kHiveFunctions)),
    Row("isnotfalse", kTest, IsNot<false>, Nulls::kNever, Only(kHiveFunctions)),
    Row("istrue", kTest, Is<true>, Op::kIsTrue, Nulls::kNever, kInternal),
    Row("isfalse", kTest, Is<false>, Op::kIsFalse, Nulls::kNever, kInternal),
};

}  // namespace

std::span<const Function> LogicFunctions() { return kRows; }

}  // namespace aragonite

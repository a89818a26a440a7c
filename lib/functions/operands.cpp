#include "functions/operands.h"

#include "functions/refusals.h"
#include "types/coercion.h"
#include "types/decimal.h"

namespace aragonite {

std::optional<DataType> CommonTypeOf(const CallBinding& call, DataType a, DataType b) {
  return CommonType(call.arena(), a, b, call.dialect().coercion, call.dialect().name_case());
}

DataType IntegerAsDecimal(const CallBinding& call, size_t index) {
  const DataType type = call.type(index);
  const Value* literal = call.literal(index);
  // Spark does not narrow a TINYINT.
  if (literal == nullptr || literal->is_null() || type.Is(TypeKind::kTinyInt)) {
    return DecimalTypeOf(type);
  }
  return DecimalTypeOfValue({literal->as_int(), 0});
}

std::optional<DataType> ComparisonTypeOf(const CallBinding& call, size_t left, size_t right) {
  DataType a = call.type(left);
  DataType b = call.type(right);
  if (a == b) return a;
  if (a.Is(TypeKind::kUnknown) || b.Is(TypeKind::kUnknown)) return TypeKind::kUnknown;
  if (a.is_integral() && b.Is(TypeKind::kDecimal)) a = IntegerAsDecimal(call, left);
  if (b.is_integral() && a.Is(TypeKind::kDecimal)) b = IntegerAsDecimal(call, right);
  return ComparisonType(call.arena(), a, b, call.dialect().coercion, call.dialect().name_case());
}

DataType UnifyOperands(CallBinding& call, DataType if_null) {
  const DataType left = call.type(0);
  const DataType right = call.type(1);
  if (left.kind() == right.kind() && left.is_numeric()) return left;
  if (left.Is(TypeKind::kDecimal) && right.is_integral()) {
    call.Coerce(1, IntegerAsDecimal(call, 1));
    return left;
  }
  if (right.Is(TypeKind::kDecimal) && left.is_integral()) {
    call.Coerce(0, IntegerAsDecimal(call, 0));
    return right;
  }

  std::optional<DataType> common;
  if (call.dialect().coercion == CoercionPolicy::kLenient) {
    const auto promote = [](DataType type) { return type.is_string() ? TypeKind::kDouble : type; };
    common = CommonTypeOf(call, promote(left), promote(right));
  } else {
    common = ComparisonTypeOf(call, 0, 1);
  }
  if (!common) FailOperandsDiffer(call);
  if (common->Is(TypeKind::kNull)) common = if_null;
  CoerceTo(call, 0, *common);
  CoerceTo(call, 1, *common);
  return *common;
}

}  // namespace aragonite

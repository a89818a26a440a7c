#pragma once

#include <cstddef>
#include <optional>

#include "functions/call_binding.h"

// What binders do to their arguments.
namespace aragonite {

// Casts the argument, unless it has that type already or either type is unknown.
inline void CoerceTo(CallBinding& call, size_t index, DataType type) {
  const DataType from = call.type(index);
  if (from != type && !from.Is(TypeKind::kUnknown) && !type.Is(TypeKind::kUnknown)) {
    call.Coerce(index, type);
  }
}

// CommonType in the call's dialect.
std::optional<DataType> CommonTypeOf(const CallBinding& call, DataType a, DataType b);

// The decimal type that an integer takes beside a decimal. A literal's is only as wide as its
// digits, so that `price * 2` does not grow by ten.
DataType IntegerAsDecimal(const CallBinding& call, size_t index);

// The type in which two arguments are compared; nothing if there is none.
std::optional<DataType> ComparisonTypeOf(const CallBinding& call, size_t left, size_t right);

// Casts the two operands of an arithmetic or bitwise operator to one type, and returns it. Where
// that is a decimal, each keeps a precision and a scale of its own. Two NULLs become `if_null`.
DataType UnifyOperands(CallBinding& call, DataType if_null = TypeKind::kDouble);

}  // namespace aragonite

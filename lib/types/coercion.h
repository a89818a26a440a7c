#pragma once

#include <optional>
#include <span>

#include "aragonite/types/data_type.h"
#include "types/coercion_policy.h"

namespace aragonite {

// The type that the inputs of a set operation, the rows of VALUES or the branches of a CASE are
// cast to; nothing if there is none.
std::optional<DataType> CommonType(Arena& arena, DataType a, DataType b, CoercionPolicy policy,
                                   NameCase name_case);
std::optional<DataType> CommonType(Arena& arena, std::span<const DataType> types,
                                   CoercionPolicy policy, NameCase name_case);

// Whether one type has a string, at any depth, where the other has something else but NULL.
bool NeedsStringPromotion(DataType a, DataType b);

// The type that both sides of a comparison are cast to.
std::optional<DataType> ComparisonType(Arena& arena, DataType a, DataType b, CoercionPolicy policy,
                                       NameCase name_case);

// As ComparisonType, for = and <=>: kLenient also compares a boolean with a number.
std::optional<DataType> EqualityType(Arena& arena, DataType a, DataType b, CoercionPolicy policy,
                                     NameCase name_case);

// Whether INSERT and UPDATE convert `from` to a column of type `to`, under Spark's default ANSI
// store assignment. Struct fields go by position.
bool CanStoreAssign(DataType from, DataType to);

// Whether an argument of type `from` is cast without being asked to where `to` is expected.
bool CanCastImplicitly(DataType from, DataType to, CoercionPolicy policy);

// Whether values of the type can be sorted and compared: no map, variant or calendar interval.
bool IsOrderable(DataType type);

// The type with CHAR and VARCHAR, at any depth, as STRING: how Spark reads a column or a cast.
DataType WithPlainStrings(Arena& arena, DataType type);

}  // namespace aragonite

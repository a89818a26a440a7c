#pragma once

#include "validator/validator.h"

namespace aragonite {

DataType ResolveType(Validator& cx, const SqlNode& type);

// Refuses a unit that is no field of an interval type, such as WEEK.
IntervalField IntervalFieldOf(TimeUnit unit, SourceSpan span);

// Refuses all but the collation that compares bytes, which every string has.
void CheckCollation(const Validator& cx, const SqlIdentifier& name);

}  // namespace aragonite

#pragma once

#include "aragonite/types/data_type.h"

namespace aragonite {

// Whether Spark holds the cast to be safe: a wider number, a date as a timestamp, any scalar as a
// string. Struct fields go by position.
bool CanUpCast(DataType from, DataType to);

}  // namespace aragonite

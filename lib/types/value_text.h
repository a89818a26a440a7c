#pragma once

#include <string>

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"
#include "types/time_zone.h"

namespace aragonite {

// As CAST(value AS STRING) gives it; "NULL" for NULL.
std::string FormatValue(const Value& value, DataType type, TimeZone zone);

// As a literal of Spark SQL: 'it\'s', 1.50BD, 3L, DATE '2024-01-31'.
std::string FormatLiteral(const Value& value, DataType type, TimeZone zone);

}  // namespace aragonite

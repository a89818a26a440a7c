#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "aragonite/base/source_span.h"
#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"
#include "types/time_zone.h"

// The values of literals. Each function refuses a bad one with a Failure at `span`.
namespace aragonite {

struct TypedValue {
  DataType type;
  Value value;
};

// "-12", "1.50", "1e3", "7L", "2.5BD". An exponent makes a DOUBLE unless `exponent_is_decimal`.
TypedValue ParseNumberLiteral(std::string_view text, bool exponent_is_decimal, SourceSpan span);

TypedValue ParseBinaryLiteral(Arena& arena, std::string_view hex_digits, SourceSpan span);

// `kind` is a date, a time or a timestamp. Where `zone_makes_instant`, the text of a kTimestampNtz
// may name a zone, and is then a kTimestamp.
TypedValue ParseDateTimeLiteral(TypeKind kind, std::string_view text, TimeZone zone,
                                bool zone_makes_instant, SourceSpan span);

// The date or timestamp of "epoch", "now", "today", "yesterday" or "tomorrow". Spark reads these in
// a literal and in the cast of a constant, but not in the cast of a column.
std::optional<Value> ParseSpecialDateTime(TypeKind kind, std::string_view text, TimeZone zone);

// One amount of INTERVAL 1 YEAR '2' MONTHS; the unit is singular, in either case.
struct IntervalAmount {
  std::string_view amount;
  std::string_view unit;
  bool negative = false;
};

// These give a year-month or day-time interval, or where `calendar` a calendar interval.
TypedValue ParseIntervalAmounts(std::span<const IntervalAmount> amounts, bool calendar,
                                SourceSpan span);
// INTERVAL '1 day 2 hours'
TypedValue ParseIntervalText(std::string_view text, bool calendar, SourceSpan span);
// INTERVAL [-] '1 02:03' DAY TO MINUTE
TypedValue ParseIntervalRange(std::string_view text, bool negative, IntervalField start,
                              IntervalField end, bool calendar, SourceSpan span);

}  // namespace aragonite

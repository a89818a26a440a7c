#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "aragonite/types/data_type.h"
#include "aragonite/types/value.h"

// The fields of intervals, and intervals as text.
namespace aragonite {

// "day".
std::string_view IntervalFieldName(IntervalField field);

// "day to second", of a year-month or day-time interval.
std::string IntervalQualifier(DataType type);

// The months in a year or a month, or the microseconds in any other field.
int64_t IntervalFieldSize(IntervalField field);

// Nothing if the months or microseconds are too many for the type.
std::optional<int64_t> NarrowInterval(Int128 amount, DataType type);

// "INTERVAL '1 02:03' DAY TO MINUTE".
std::string FormatInterval(int64_t amount, DataType type);
// "1 years 2 days 3.5 seconds".
std::string FormatCalendarInterval(CalendarInterval interval);

// Why a text is no interval. Both parts are constants.
struct IntervalError {
  std::string_view error_class;
  std::string_view reason;
};

struct ParsedInterval {
  int64_t amount = 0;
  std::optional<IntervalError> error = std::nullopt;
};

// "-1 02:03" or "INTERVAL '-1 02:03' DAY TO MINUTE", with exactly the fields of `type`.
ParsedInterval ParseInterval(std::string_view text, DataType type);

// Adds up amounts such as "-1.5" "seconds".
class IntervalSum {
 public:
  // The unit is singular or plural, in either case.
  [[nodiscard]] std::optional<IntervalError> Add(std::string_view amount, std::string_view unit,
                                                 bool negate = false);
  // "interval 1 day -2 hours"; the first word is optional.
  [[nodiscard]] std::optional<IntervalError> AddText(std::string_view text);

  [[nodiscard]] CalendarInterval total() const { return total_; }
  // The largest and the smallest field that was added to.
  [[nodiscard]] IntervalField start() const { return start_; }
  [[nodiscard]] IntervalField end() const { return end_; }

 private:
  CalendarInterval total_ = {0, 0, 0};
  IntervalField start_ = IntervalField::kSecond;
  IntervalField end_ = IntervalField::kYear;
};

}  // namespace aragonite

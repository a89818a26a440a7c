#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/time_zone.h"

// The proleptic Gregorian calendar. A date is days since 1970-01-01 and fits 32 bits. A "local"
// timestamp is microseconds since 1970-01-01 00:00 on a wall clock; TimeZone makes it an instant.
// A result out of range is an empty optional.
namespace aragonite {

inline constexpr int64_t kMonthsPerYear = 12;
inline constexpr int64_t kMicrosPerMilli = 1000;
inline constexpr int64_t kMicrosPerSecond = 1000 * kMicrosPerMilli;
inline constexpr int64_t kMicrosPerMinute = 60 * kMicrosPerSecond;
inline constexpr int64_t kMicrosPerHour = 60 * kMicrosPerMinute;
inline constexpr int64_t kMicrosPerDay = 24 * kMicrosPerHour;

// For a positive `divisor`.
constexpr int64_t FloorDivide(int64_t value, int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr int64_t FloorModulo(int64_t value, int64_t divisor) {
  return value % divisor + (value % divisor < 0 ? divisor : 0);
}

struct CivilDate {
  int64_t year;
  // Both from 1.
  int month;
  int day;

  bool operator==(const CivilDate&) const = default;
};

bool IsLeapYear(int64_t year);
int DaysInMonth(int64_t year, int month);

CivilDate CivilFromDays(int64_t days);
// `date` must exist.
int64_t DaysFromCivil(CivilDate date);
// Nothing for a date that does not exist.
std::optional<int64_t> MakeDate(int64_t year, int64_t month, int64_t day);

// Monday is 0.
int DayOfWeek(int64_t days);

// A day that the new month lacks becomes its last.
std::optional<int64_t> AddMonthsToDate(int64_t days, int64_t months);
std::optional<int64_t> AddMonthsToLocal(int64_t local, int64_t months);

constexpr int64_t DateOfLocal(int64_t local) { return FloorDivide(local, kMicrosPerDay); }
constexpr int64_t TimeOfLocal(int64_t local) { return FloorModulo(local, kMicrosPerDay); }
std::optional<int64_t> MakeLocal(int64_t days, int64_t time = 0);

// Drops all but `precision` digits after the second.
int64_t TruncateFraction(int64_t microseconds, int precision);

// The system's clock, as an instant.
int64_t CurrentInstant();

// The microseconds in the digits after a second's point: 500000 for "5".
int64_t ParseFraction(std::string_view digits);

// ":05", or with a fraction ":05.25"; `separator` may be empty.
void AppendClockField(std::string& out, std::string_view separator, uint64_t number,
                      uint64_t fraction_micros = 0);

struct ParsedTimestamp {
  // Absent if the text has only a time of day.
  std::optional<int64_t> days;
  int64_t time = 0;
  std::optional<TimeZone> zone;
};

// These read what Spark's CAST does, blanks around it included.
// "2024", "2024-1", "2024-01-31", "2024-01-31T anything".
std::optional<int64_t> ParseDate(std::string_view text);
// "1:02", "01:02:03.456", "1:02 PM".
std::optional<int64_t> ParseTime(std::string_view text);
// "2024-01-31", "2024-01-31 01:02:03.456 Europe/Paris", "T01:02".
std::optional<ParsedTimestamp> ParseTimestampParts(std::string_view text);
// An instant; `zone` applies if the text names none. A bare time of day is today's.
std::optional<int64_t> ParseTimestamp(std::string_view text, TimeZone zone);
// A zone in the text is ignored.
std::optional<int64_t> ParseLocalTimestamp(std::string_view text);

// "2024-01-31", "01:02:03.45", "2024-01-31 01:02:03.45": a fraction has no trailing zeros.
std::string FormatDate(int64_t days);
std::string FormatTime(int64_t time);
std::string FormatLocalTimestamp(int64_t local);
std::string FormatTimestamp(int64_t instant, TimeZone zone);

}  // namespace aragonite

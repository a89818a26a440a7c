#include "types/datetime.h"

#include <ctime>

#include "types/decimal.h"
#include "types/integer.h"

namespace aragonite {
namespace {

// The calendar repeats every 400 years. Years are counted from March, which puts the leap day last.
constexpr int64_t kDaysPerCycle = 146097;
constexpr int64_t kDaysFromMarchOfYearZero = 719468;
// Beyond the year of any date.
constexpr int64_t kYearLimit = 10'000'000;

constexpr int64_t DaysBeforeYear(int64_t year_of_cycle) {
  return year_of_cycle * 365 + year_of_cycle / 4 - year_of_cycle / 100 + year_of_cycle / 400;
}

constexpr int64_t DaysBeforeMonth(int64_t months_since_march) {
  return (153 * months_since_march + 2) / 5;
}

}  // namespace

bool IsLeapYear(int64_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

int DaysInMonth(int64_t year, int month) {
  constexpr int kDays[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return month == 2 && IsLeapYear(year) ? 29 : kDays[month - 1];
}

CivilDate CivilFromDays(int64_t days) {
  days += kDaysFromMarchOfYearZero;
  const int64_t day_of_cycle = FloorModulo(days, kDaysPerCycle);
  int64_t year = day_of_cycle / 365;
  if (DaysBeforeYear(year) > day_of_cycle) --year;
  const int64_t day_of_year = day_of_cycle - DaysBeforeYear(year);
  const int64_t month = (5 * day_of_year + 2) / 153;
  return {FloorDivide(days, kDaysPerCycle) * 400 + year + (month >= 10 ? 1 : 0),
          static_cast<int>((month + 2) % 12 + 1),
          static_cast<int>(day_of_year - DaysBeforeMonth(month) + 1)};
}

int64_t DaysFromCivil(CivilDate date) {
  const int64_t year = date.year - (date.month <= 2 ? 1 : 0);
  return FloorDivide(year, 400) * kDaysPerCycle + DaysBeforeYear(FloorModulo(year, 400)) +
         DaysBeforeMonth((date.month + 9) % 12) + date.day - 1 - kDaysFromMarchOfYearZero;
}

std::optional<int64_t> MakeDate(int64_t year, int64_t month, int64_t day) {
  if (year < -kYearLimit || year > kYearLimit || month < 1 || month > 12) return std::nullopt;
  if (day < 1 || day > DaysInMonth(year, static_cast<int>(month))) return std::nullopt;
  return NarrowInteger(DaysFromCivil({year, static_cast<int>(month), static_cast<int>(day)}),
                       TypeKind::kInt);
}

int DayOfWeek(int64_t days) { return static_cast<int>(FloorModulo(days + 3, 7)); }

std::optional<int64_t> AddMonthsToDate(int64_t days, int64_t months) {
  const CivilDate date = CivilFromDays(days);
  const int64_t since_january = date.month - 1 + FloorModulo(months, kMonthsPerYear);
  const int64_t year =
      date.year + FloorDivide(months, kMonthsPerYear) + since_january / kMonthsPerYear;
  const int month = static_cast<int>(since_january % kMonthsPerYear) + 1;
  const int last_day = DaysInMonth(year, month);
  return MakeDate(year, month, date.day < last_day ? date.day : last_day);
}

std::optional<int64_t> AddMonthsToLocal(int64_t local, int64_t months) {
  const std::optional<int64_t> days = AddMonthsToDate(DateOfLocal(local), months);
  return days ? MakeLocal(*days, TimeOfLocal(local)) : std::nullopt;
}

std::optional<int64_t> MakeLocal(int64_t days, int64_t time) {
  return NarrowInteger(Int128{days} * kMicrosPerDay + time, TypeKind::kBigInt);
}

int64_t TruncateFraction(int64_t microseconds, int precision) {
  if (precision >= 6) return microseconds;
  const auto unit = static_cast<int64_t>(PowerOfTen(6 - precision));
  const Int128 truncated = Int128{microseconds} - FloorModulo(microseconds, unit);
  return static_cast<int64_t>(truncated < INT64_MIN ? truncated + unit : truncated);
}

int64_t CurrentInstant() {
  std::timespec now = {};
  std::timespec_get(&now, TIME_UTC);
  return now.tv_sec * kMicrosPerSecond + now.tv_nsec / 1000;
}

}  // namespace aragonite

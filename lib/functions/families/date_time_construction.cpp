// Dates, times, timestamps and intervals from the clock, or from their parts.

#include <optional>

#include "base/failure.h"
#include "functions/operands.h"
#include "functions/refusals.h"
#include "functions/row.h"

namespace aragonite {
namespace {

using enum TypeKind;

DataType BindCurrentTime(CallBinding& call) {
  constexpr int64_t kMostDigits = 6;
  const std::optional<Value> digits = call.constant(0);
  if (digits->is_null()) {
    Fail("DATATYPE_MISMATCH.UNEXPECTED_NULL", call.span(), "the precision must not be NULL");
  }
  if (digits->as_int() < 0 || digits->as_int() > kMostDigits) {
    Fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", call.span(), "the precision must be from 0 to ",
         kMostDigits, ", not ", digits->as_int());
  }
  return DataType::Temporal(kTime, static_cast<int>(digits->as_int()));
}

// The argument at `index` counts seconds, and is 0 if it was left out.
void BindSeconds(CallBinding& call, size_t index, int precision) {
  const DataType type = DataType::Decimal(precision, 6);
  if (index < call.count()) {
    CoerceTo(call, index, type);
  } else {
    call.AddDefault(type, Value::Decimal(0));
  }
}

DataType BindMakeTime(CallBinding& call) {
  CheckTimeIsEnabled(call.dialect(), call.span());
  BindSeconds(call, 2, 16);
  return kTime;
}

// Without a `kKind`, the result is the session's TIMESTAMP.
template <TypeKind kKind = kNull>
DataType BindMakeTimestamp(CallBinding& call) {
  if (call.count() >= 6) BindSeconds(call, 5, 16);
  return kKind == kNull ? DefaultTimestampType(call.dialect()) : kKind;
}

DataType BindMakeInterval(CallBinding& call) {
  BindSeconds(call, 6, 18);
  return kCalendarInterval;
}

DataType BindMakeDayTimeInterval(CallBinding& call) {
  BindSeconds(call, 3, 18);
  return kDayTimeInterval;
}

constexpr Binder kBindDefault = BindMakeTimestamp<>;
constexpr Binder kBindInstant = BindMakeTimestamp<kTimestamp>;
constexpr Binder kBindLocal = BindMakeTimestamp<kTimestampNtz>;

constexpr const char* kZonedParts = "(int, int, int, int, int, decimal|numeric, string?) -> ?";
constexpr const char* kLocalParts = "(int, int, int, int, int, decimal|numeric) -> ?";
constexpr const char* kFromDate = "(exact date, exact time?, exact string?) -> ?";
constexpr const char* kZonedTime = "(exact date, exact time, exact string?) -> ?";
constexpr const char* kLocalTime = "(exact date, exact time) -> ?";
constexpr const char* kIntervalParts =
    "(int = 0, int = 0, int = 0, int = 0, int = 0, int = 0, decimal|numeric?) -> ?";

constexpr RowSets kStrict = Only(kStrictFunctions);
constexpr RowSets kLenient = Only(kLenientFunctions);
constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;

constexpr Function kRows[] = {
    Row("current_date curdate", "() -> date", kKnownAtRunTime, Shown("current_date()")),
    Row("current_timestamp now", "() -> timestamp", kKnownAtRunTime),
    Row("localtimestamp", "() -> timestamp_ntz", kKnownAtRunTime),
    Row("current_time", "(const int = 6) -> ?", BindCurrentTime, kKnownAtRunTime),
    Row("localtime", "(const int = 6) -> ?", BindCurrentTime, kKnownAtRunTime,
        Except(kSparkAndHiveFunctions)),
    Row("current_timezone", "() -> string", kKnownAtRunTime),

    Row("make_date", "(int, int, int) -> date", kMayRaise, kStrict),
    Row("make_date", "(int, int, int) -> date", kOrNull, kLenient),
    Row("make_time", "(int, int, decimal|numeric) -> ?", BindMakeTime, kMayRaise),

    // An unknown zone is an error in either mode.
    Row("make_timestamp", kZonedParts, kBindDefault, kMayRaise, kStrict),
    Row("make_timestamp", kZonedParts, kBindDefault, kMayRaise, kOrNull, kLenient),
    Row("make_timestamp", kFromDate, kBindInstant, kMayRaise),
    Row("try_make_timestamp", kZonedParts, kBindDefault, kMayRaise, kOrNull,
        Shown("$f($1, $2, $3, $4, $5, $6)")),
    Row("try_make_timestamp", kFromDate, kBindInstant, kMayRaise, kOrNull),
    Row("make_timestamp_ltz", kZonedParts, kBindInstant, kMayRaise, kStrict),
    Row("make_timestamp_ltz", kZonedParts, kBindInstant, kMayRaise, kOrNull, kLenient),
    Row("make_timestamp_ltz", kZonedTime, kBindInstant, kMayRaise, Shown("make_timestamp($*)")),
    Row("try_make_timestamp_ltz", kZonedParts, kBindInstant, kMayRaise, kOrNull),
    Row("try_make_timestamp_ltz", kZonedTime, kBindInstant, kMayRaise, kOrNull,
        Shown("make_timestamp($*)")),
    Row("make_timestamp_ntz", kLocalParts, kBindLocal, kMayRaise, kStrict),
    Row("make_timestamp_ntz", kLocalParts, kBindLocal, kOrNull, kLenient),
    Row("make_timestamp_ntz", kLocalTime, kBindLocal, kMayRaise),
    Row("try_make_timestamp_ntz", kLocalParts, kBindLocal, kOrNull),
    Row("try_make_timestamp_ntz", kLocalTime, kBindLocal, kOrNull,
        Shown("$f(make_timestamp_ntz($*))")),

    Row("make_interval", kIntervalParts, BindMakeInterval, kMayRaise, kStrict),
    Row("make_interval", kIntervalParts, BindMakeInterval, kOrNull, kLenient),
    Row("try_make_interval",
        "(int, int = 0, int = 0, int = 0, int = 0, int = 0, decimal|numeric?) -> ?",
        BindMakeInterval, kOrNull),
    Row("make_dt_interval", "(int = 0, int = 0, int = 0, decimal|numeric?) -> ?",
        BindMakeDayTimeInterval, kMayRaise),
    Row("make_ym_interval", "(int = 0, int = 0) -> year_month", kMayRaise),
};

}  // namespace

std::span<const Function> DateTimeConstructionFunctions() { return kRows; }

}  // namespace aragonite

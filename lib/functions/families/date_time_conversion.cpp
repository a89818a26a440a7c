// Dates, times and timestamps to and from text, counts since 1970 and other time zones.

#include "functions/operands.h"
#include "functions/refusals.h"
#include "functions/row.h"
#include "types/cast.h"
#include "types/datetime.h"

namespace aragonite {
namespace {

using enum TypeKind;

// Only an instant is read from a number of seconds.
template <TypeKind kKind = kNull>
DataType BindToTimestamp(CallBinding& call) {
  const DataType type = kKind == kNull ? DefaultTimestampType(call.dialect()) : kKind;
  if (call.type(0).is_numeric() && (call.count() > 1 || !type.Is(kTimestamp))) {
    call.Coerce(0, kString);
  }
  return type;
}

DataType BindToTime(CallBinding& call) {
  CheckTimeIsEnabled(call.dialect(), call.span());
  return kTime;
}

template <CastMode kMode>
Value Convert(const KernelCall& call) {
  return CastValue(call.arena, call.arguments[0], call.types[0], call.result, kMode, call.zone);
}

Value SameNumber(const KernelCall& call) { return call.arguments[0]; }

template <int64_t kUnit>
Value CountUnits(const KernelCall& call) {
  return Value::Int(FloorDivide(call.arguments[0].as_int(), kUnit));
}

constexpr Kernel kCast = Convert<CastMode::kStrict>;
constexpr Kernel kLenientCast = Convert<CastMode::kLenient>;
constexpr Kernel kTryCast = Convert<CastMode::kTry>;

constexpr const char* kToDate = "(string|date|any_timestamp) -> date";
constexpr const char* kParseDate = "(string|date|any_timestamp, string) -> date";
constexpr const char* kToTimestamp = "(string|date|any_timestamp|numeric) -> ?";
constexpr const char* kParseTimestamp = "(string|date|any_timestamp|numeric, string) -> ?";
constexpr const char* kToTime = "(exact string, exact string?) -> ?";
constexpr const char* kToSeconds =
    "(exact string|date|any_timestamp, exact string = 'yyyy-MM-dd HH:mm:ss') -> bigint";

constexpr RowSets kStrict = Only(kStrictFunctions);
constexpr RowSets kLenient = Only(kLenientFunctions);
constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;

// A bad pattern is an error even where bad text gives NULL.
constexpr Function kRows[] = {
    Row("to_date", kToDate, kCast, kMayRaise, kStrict),
    Row("to_date", kToDate, kLenientCast, kOrNull, kLenient),
    Row("to_date", kParseDate, kMayRaise, kStrict),
    Row("to_date", kParseDate, kMayRaise, kOrNull, kLenient),
    Row("try_to_date", kToDate, kTryCast, kOrNull),
    Row("try_to_date", kParseDate, kMayRaise, kOrNull),

    Row("to_timestamp", kToTimestamp, kCast, BindToTimestamp<>, kMayRaise, kStrict),
    Row("to_timestamp", kToTimestamp, kLenientCast, BindToTimestamp<>, kOrNull, kLenient),
    Row("to_timestamp", kParseTimestamp, BindToTimestamp<>, kMayRaise, kStrict),
    Row("to_timestamp", kParseTimestamp, BindToTimestamp<>, kMayRaise, kOrNull, kLenient),
    Row("try_to_timestamp", kToTimestamp, kTryCast, BindToTimestamp<>, kOrNull),
    Row("try_to_timestamp", kParseTimestamp, BindToTimestamp<>, kMayRaise, kOrNull),
    Row("to_timestamp_ltz", kToTimestamp, kCast, BindToTimestamp<kTimestamp>, kMayRaise, kStrict),
    Row("to_timestamp_ltz", kToTimestamp, kLenientCast, BindToTimestamp<kTimestamp>, kOrNull,
        kLenient),
    Row("to_timestamp_ltz", kParseTimestamp, BindToTimestamp<kTimestamp>, kMayRaise, kStrict),
    Row("to_timestamp_ltz", kParseTimestamp, BindToTimestamp<kTimestamp>, kMayRaise, kOrNull,
        kLenient),
    Row("to_timestamp_ntz", kToTimestamp, kCast, BindToTimestamp<kTimestampNtz>, kMayRaise,
        kStrict),
    Row("to_timestamp_ntz", kToTimestamp, kLenientCast, BindToTimestamp<kTimestampNtz>, kOrNull,
        kLenient),
    Row("to_timestamp_ntz", kParseTimestamp, BindToTimestamp<kTimestampNtz>, kMayRaise, kStrict),
    Row("to_timestamp_ntz", kParseTimestamp, BindToTimestamp<kTimestampNtz>, kMayRaise, kOrNull,
        kLenient),

    Row("to_time", kToTime, BindToTime, kMayRaise),
    Row("try_to_time", kToTime, BindToTime, kOrNull, Shown("$f(to_time($*))")),

    Row("date_format", "(timestamp, string) -> string", kMayRaise),
    Row("from_unixtime", "(bigint, string = 'yyyy-MM-dd HH:mm:ss') -> string", kMayRaise),
    Row("unix_timestamp", "() -> bigint", kKnownAtRunTime,
        Shown("$f(current_timestamp(), yyyy-MM-dd HH:mm:ss)")),
    Row("unix_timestamp to_unix_timestamp", kToSeconds, kMayRaise, kStrict),
    Row("unix_timestamp to_unix_timestamp", kToSeconds, kMayRaise, kOrNull, kLenient),

    Row("unix_date", "(exact date) -> int", SameNumber),
    Row("date_from_unix_date", "(int) -> date", SameNumber),
    Row("unix_seconds", "(exact timestamp) -> bigint", CountUnits<kMicrosPerSecond>),
    Row("unix_millis", "(exact timestamp) -> bigint", CountUnits<kMicrosPerMilli>),
    Row("unix_micros", "(exact timestamp) -> bigint", SameNumber),
    Row("to_epoch_milli", "(timestamp) -> bigint", CountUnits<kMicrosPerMilli>,
        Only(kHiveFunctions)),
    Row("timestamp_seconds", "(exact numeric) -> timestamp", kMayRaise, kOrNull),
    Row("timestamp_millis", "(exact integral) -> timestamp", kMayRaise),
    Row("timestamp_micros", "(exact integral) -> timestamp", SameNumber),

    Row("from_utc_timestamp", "(timestamp, string) -> timestamp", kMayRaise),
    Row("to_utc_timestamp", "(timestamp, string) -> timestamp", kMayRaise),
    Row("convert_timezone", "(string, string, timestamp_ntz) -> timestamp_ntz", kMayRaise),
    Row("convert_timezone", "(string, timestamp_ntz) -> timestamp_ntz", kMayRaise,
        Shown("$f(current_timezone(), $*)")),
    Row("at_time_zone", "(timestamp, string) -> timestamp_ntz", kMayRaise, kInternal),
    Row("at_time_zone", "(timestamp_ntz, string) -> timestamp", kMayRaise, kInternal),
};

}  // namespace

std::span<const Function> DateTimeConversionFunctions() { return kRows; }

}  // namespace aragonite

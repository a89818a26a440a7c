// Steps, distances and truncation in the units of the calendar and the clock.

#include "functions/operands.h"
#include "functions/refusals.h"
#include "functions/row.h"

namespace aragonite {
namespace {

DataType BindTimeTrunc(CallBinding& call) {
  CheckTimeIsEnabled(call.dialect(), call.span());
  return call.type(1);
}

DataType BindTimeDiff(CallBinding& call) {
  CheckTimeIsEnabled(call.dialect(), call.span());
  return TypeKind::kBigInt;
}

constexpr const char* kFloor = "(any_timestamp) -> $1";

constexpr RowSets kHive = Only(kHiveFunctions);
constexpr RowSets kFloorSets = Only(kHiveFunctions | kFlinkFunctions);
constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;

constexpr Function kRows[] = {
    Row("add_months", "(date, int) -> date", kMayRaise),
    Row("add_months", "(any_timestamp, int, const string) -> string", kMayRaise, kOrNull, kHive),
    Row("last_day", "(date) -> date"),
    Row("next_day", "(date, string) -> date", kMayRaise, Only(kStrictFunctions)),
    Row("next_day", "(date, string) -> date", kOrNull, Only(kLenientFunctions)),
    Row("months_between", "(timestamp, timestamp, boolean = true) -> double"),
    Row("timestampadd", "(string, bigint, any_timestamp) -> $3", kMayRaise, kInternal),
    Row("timestampdiff", "(string, timestamp, timestamp) -> bigint", kMayRaise, kInternal),
    Row("time_diff", "(string, exact time, exact time) -> bigint", BindTimeDiff, kMayRaise),

    // An unknown unit gives NULL.
    Row("trunc", "(date, string) -> date", kOrNull),
    Row("date_trunc", "(string, timestamp) -> timestamp", kMayRaise, kOrNull,
        Except(kStandardFunctions)),
    Row("date_trunc", "(string, any_timestamp) -> $2", kMayRaise, Only(kStandardFunctions)),
    Row("time_trunc", "(string, exact time) -> $2", BindTimeTrunc, kMayRaise),
    Row("floor_year", kFloor, kFloorSets),
    Row("floor_quarter", kFloor, kFloorSets),
    Row("floor_month", kFloor, kFloorSets),
    Row("floor_week", kFloor, kFloorSets),
    Row("floor_day", kFloor, kFloorSets),
    Row("floor_hour", kFloor, kFloorSets),
    Row("floor_minute", kFloor, kFloorSets),
    Row("floor_second", kFloor, kFloorSets),
};

}  // namespace

std::span<const Function> DateTimeCalendarFunctions() { return kRows; }

}  // namespace aragonite

#include "functions/row.h"
#include "types/decimal.h"

namespace aragonite {
namespace {

DataType BindSum(CallBinding& call) {
  const DataType type = call.type(0);
  if (type.Is(TypeKind::kDecimal)) return BoundedDecimalType(type.precision() + 10, type.scale());
  if (type.is_integral()) return TypeKind::kBigInt;
  return type.is_floating() ? TypeKind::kDouble : type;
}

DataType BindAverage(CallBinding& call) {
  const DataType type = call.type(0);
  if (type.Is(TypeKind::kDecimal))
    return BoundedDecimalType(type.precision() + 4, type.scale() + 4);
  return type.is_ansi_interval() ? type.kind() : TypeKind::kDouble;
}

// Spark and Hive add up timestamps as seconds.
DataType BindSeconds(CallBinding& call) {
  call.Coerce(0, TypeKind::kDouble);
  return TypeKind::kDouble;
}

constexpr Nulls kIfNoValue = Nulls::kOnlyIfSomeArgument;
constexpr RowSets kStrict = Only(kStrictFunctions);
constexpr RowSets kLenient = Only(kLenientFunctions);

// The second argument says whether NULLs are ignored.
constexpr const char* kPickOne = "(any, const exact boolean?) -> $1";

constexpr Function kRows[] = {
    AggregateRow("count", "(any...) -> bigint", Op::kCount, Nulls::kNever),
    AggregateRow("sum", "(numeric|interval) -> ?", BindSum, Op::kSum, kIfNoValue, kMayRaise,
                 kStrict),
    AggregateRow("sum", "(numeric) -> ?", BindSum, Op::kSum, kLenient),
    AggregateRow("sum", "(interval) -> $1", Op::kSum, kIfNoValue, kMayRaise, kLenient),
    AggregateRow("avg mean", "(numeric|interval) -> ?", BindAverage, Op::kAvg, kIfNoValue,
                 kMayRaise, kStrict),
    AggregateRow("avg mean", "(numeric) -> ?", BindAverage, Op::kAvg, kLenient),
    AggregateRow("avg mean", "(interval) -> ?", BindAverage, Op::kAvg, kIfNoValue, kMayRaise,
                 kLenient),
    AggregateRow("sum", "(exact timestamp) -> ?", BindSeconds, Op::kSum, kIfNoValue,
                 Only(kSparkAndHiveFunctions)),
    AggregateRow("avg mean", "(exact timestamp) -> ?", BindSeconds, Op::kAvg, kIfNoValue,
                 Only(kSparkAndHiveFunctions)),
    AggregateRow("min", "(orderable) -> $1", Op::kMin, kIfNoValue, kIgnoresDuplicates),
    AggregateRow("max", "(orderable) -> $1", Op::kMax, kIfNoValue, kIgnoresDuplicates),
    AggregateRow("any_value", "(any) -> $1", Op::kAnyValue, kIfNoValue, kIgnoresDuplicates,
                 kTakesNullTreatment),
    AggregateRow("any_value", "(any, const exact boolean) -> $1", kIfNoValue, kIgnoresDuplicates,
                 kTakesNullTreatment),
    AggregateRow("first first_value", kPickOne, kIfNoValue, kOrderSensitive, kTakesNullTreatment),
    AggregateRow("last last_value", kPickOne, kIfNoValue, kOrderSensitive, kTakesNullTreatment),

    AggregateRow("stddev_samp stddev std", "(double) -> double", Except(kHiveFunctions)),
    AggregateRow("var_samp variance", "(double) -> double", Except(kHiveFunctions)),
    AggregateRow("stddev_pop", "(double) -> double", kIfNoValue, Except(kHiveFunctions)),
    AggregateRow("var_pop", "(double) -> double", kIfNoValue, Except(kHiveFunctions)),
    // Hive's short names mean the population.
    AggregateRow("stddev_samp", "(double) -> double", Only(kHiveFunctions)),
    AggregateRow("var_samp", "(double) -> double", Only(kHiveFunctions)),
    AggregateRow("stddev_pop stddev std", "(double) -> double", kIfNoValue, Only(kHiveFunctions)),
    AggregateRow("var_pop variance", "(double) -> double", kIfNoValue, Only(kHiveFunctions)),

    AggregateRow("grouping_id", "(int...) -> bigint", Op::kGrouping, Nulls::kNever),
    AggregateRow("grouping", "(int) -> tinyint", Op::kGrouping, Nulls::kNever,
                 Only(kSparkFunctions)),
    AggregateRow("grouping", "(int, int...) -> int", Op::kGrouping, Nulls::kNever,
                 Only(kStandardFunctions)),
    AggregateRow("grouping", "(int, int...) -> bigint", Op::kGrouping, Nulls::kNever,
                 Only(kHiveFunctions | kFlinkFunctions)),
};

}  // namespace

std::span<const Function> AggregateFunctions() { return kRows; }

}  // namespace aragonite

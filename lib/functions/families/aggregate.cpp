#include <algorithm>

#include "base/failure.h"
#include "base/stack_guard.h"
#include "functions/operands.h"
#include "functions/refusals.h"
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
  if (type.Is(TypeKind::kDecimal)) {
    return BoundedDecimalType(type.precision() + 4, type.scale() + 4);
  }
  return type.is_ansi_interval() ? type.kind() : TypeKind::kDouble;
}

// Spark and Hive add up timestamps as seconds.
DataType BindSeconds(CallBinding& call) {
  call.Coerce(0, TypeKind::kDouble);
  return TypeKind::kDouble;
}

bool HoldsMap(DataType type) {
  CheckStack();
  return type.Is(TypeKind::kMap) ||
         std::any_of(type.fields().begin(), type.fields().end(),
                     [](const Field& field) { return HoldsMap(field.type); });
}

DataType BindCollectSet(CallBinding& call) {
  if (HoldsMap(call.type(0))) {
    Fail("DATATYPE_MISMATCH.UNSUPPORTED_INPUT_TYPE", call.span(), Quoted(call.name()),
         " cannot tell whether two maps are equal");
  }
  return DataType::Array(call.arena(), call.type(0), false);
}

// (value, delimiter): both text, or both bytes.
DataType BindListAggregate(CallBinding& call) {
  const DataType type = call.type(0).is_string() ? TypeKind::kString : TypeKind::kBinary;
  const DataType delimiter = call.type(1);
  if (delimiter.is_nested()) FailArgumentType(call, 1, "a STRING or a BINARY");
  if (!delimiter.Is(TypeKind::kNull) &&
      delimiter.Is(TypeKind::kBinary) != type.Is(TypeKind::kBinary)) {
    FailNoCommonType(call, 1, delimiter, type);
  }
  CoerceTo(call, 1, type);
  return type;
}

constexpr Nulls kIfNoValue = Nulls::kOnlyIfSomeArgument;
constexpr RowSets kSpark = Only(kSparkFunctions);
constexpr RowSets kNotHive = Except(kHiveFunctions);
constexpr Shown kFirstOnly("$f($1)");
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
    AggregateRow("try_sum", "(numeric|interval) -> ?", BindSum, kSpark),
    AggregateRow("try_avg", "(numeric|interval) -> ?", BindAverage, kSpark),
    AggregateRow("try_sum", "(exact timestamp) -> ?", BindSeconds, kSpark),
    AggregateRow("try_avg", "(exact timestamp) -> ?", BindSeconds, kSpark),
    AggregateRow("count_if", "(boolean) -> bigint", Nulls::kNever, kSpark),
    AggregateRow("max_by", "(any, orderable) -> $1", kIgnoresDuplicates, kOrderSensitive, kSpark),
    AggregateRow("min_by", "(any, orderable) -> $1", kIgnoresDuplicates, kOrderSensitive, kSpark),

    AggregateRow("any_value", kPickOne, Op::kAnyValue, kIfNoValue, kIgnoresDuplicates,
                 kTakesNullTreatment, kFirstOnly),
    AggregateRow("first first_value", kPickOne, kIfNoValue, kOrderSensitive, kTakesNullTreatment,
                 kFirstOnly),
    AggregateRow("last last_value", kPickOne, kIfNoValue, kOrderSensitive, kTakesNullTreatment,
                 kFirstOnly),

    AggregateRow("bool_and every", "(boolean) -> boolean", kIfNoValue, kIgnoresDuplicates,
                 kNotHive),
    AggregateRow("bool_or some any", "(boolean) -> boolean", kIfNoValue, kIgnoresDuplicates,
                 kNotHive),
    AggregateRow("bit_and", "(integral) -> $1", kIfNoValue, kIgnoresDuplicates, kNotHive),
    AggregateRow("bit_or", "(integral) -> $1", kIfNoValue, kIgnoresDuplicates, kNotHive),
    AggregateRow("bit_xor", "(integral) -> $1", kIfNoValue, kNotHive),
    AggregateRow("bitmap_construct_agg", "(bigint) -> binary", Nulls::kNever, kIgnoresDuplicates,
                 kMayRaise, kSpark),
    AggregateRow("bitmap_and_agg", "(exact binary) -> binary", Nulls::kNever, kIgnoresDuplicates,
                 kSpark),
    AggregateRow("bitmap_or_agg", "(exact binary) -> binary", Nulls::kNever, kIgnoresDuplicates,
                 kSpark),

    // These skip NULLs, and give an empty array for no rows. The standard's array_agg does neither.
    AggregateRow("collect_list array_agg", "(T) -> array<T!>", Nulls::kNever, kOrderSensitive,
                 Shown("collect_list($1)"), Only(kSparkAndHiveFunctions)),
    AggregateRow("collect_set", "(any) -> ?", BindCollectSet, Nulls::kNever, kIgnoresDuplicates,
                 kOrderSensitive, Only(kSparkAndHiveFunctions)),
    AggregateRow("array_agg", "(T) -> array<T>", kIfNoValue, kOrderSensitive,
                 Except(kSparkAndHiveFunctions)),
    AggregateRow("listagg string_agg", "(string|binary, const any = null) -> ?", BindListAggregate,
                 kIfNoValue, kOrderSensitive, kTakesWithinGroup, kSpark),
    AggregateRow("string_agg listagg", "(string, string?) -> string", kIfNoValue, kOrderSensitive,
                 kTakesWithinGroup, Only(kStandardFunctions)),
    AggregateRow("listagg", "(string, const string = ',') -> string", kIfNoValue, kOrderSensitive,
                 kTakesWithinGroup, Only(kFlinkFunctions)),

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

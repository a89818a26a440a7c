#include "base/arena_vector.h"
#include "base/failure.h"
#include "functions/arguments.h"
#include "functions/dialect_rows.h"
#include "functions/operands.h"
#include "functions/refusals.h"
#include "types/coercion.h"

namespace aragonite {
namespace {

using enum TypeKind;
using enum Widening;

DataType ElementOf(const CallBinding& call, size_t index) {
  if (!call.type(index).Is(kArray)) FailArgumentType(call, index, "an array");
  return call.type(index).element();
}

bool HoldsNulls(DataType array) { return array.fields()[0].nullable; }

void CoerceElements(CallBinding& call, size_t index, DataType element) {
  const DataType array = call.type(index);
  if (array.element() == element) return;
  call.Coerce(index, DataType::Array(call.arena(), element, HoldsNulls(array)));
}

void CheckOrder(const CallBinding& call, DataType type) {
  if (!IsOrderable(type)) FailNotOrderable(call, type);
}

DataType BindArray(CallBinding& call) {
  if (call.count() == 0 && call.dialect().Has(Feature::kEmptyCollectionsOfStrings)) {
    return DataType::Array(call.arena(), kString, /*contains_null=*/false);
  }
  const DataType element = UnifyArguments(call, 0, 1, "DATATYPE_MISMATCH.DATA_DIFF_TYPES");
  return DataType::Array(call.arena(), element, AnyMayBeNull(call, 0, 1));
}

Value MakeArray(const KernelCall& call) { return Value::List(call.arena.Copy(call.arguments)); }

// Gives the elements of the first argument, and the last argument, one type.
DataType UnifyWithValue(CallBinding& call, Widening widening) {
  const size_t value = call.count() - 1;
  const DataType element = ElementOf(call, 0);
  const std::optional<DataType> common = ElementTypeFor(call, element, call.type(value), widening);
  if (!common) {
    FailNoCommonType(call, value, call.type(value), element,
                     "DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES");
  }
  CoerceElements(call, 0, *common);
  CoerceTo(call, value, *common);
  return *common;
}

void RefuseBareNull(const CallBinding& call, size_t index) {
  if (!call.type(index).Is(kNull)) return;
  FailWithHint("DATATYPE_MISMATCH.NULL_TYPE", call.span(),
               Concat("argument ", index + 1, " of ", Quoted(call.name()), " is an untyped NULL"),
               "cast it to a type");
}

DataType BindContains(CallBinding& call) {
  RefuseBareNull(call, 0);
  RefuseBareNull(call, 1);
  CheckOrder(call, UnifyWithValue(call, kAnyNumber));
  return kBoolean;
}

DataType BindPosition(CallBinding& call) {
  RefuseBareNull(call, 0);
  CheckOrder(call, UnifyWithValue(call, kTightest));
  RefuseBareNull(call, 1);
  return kBigInt;
}

DataType BindRemove(CallBinding& call) {
  CheckOrder(call, UnifyWithValue(call, kTightest));
  return call.type(0);
}

DataType BindAdd(CallBinding& call) {
  return DataType::Array(call.arena(), UnifyWithValue(call, kTightest));
}

DataType BindInsert(CallBinding& call) {
  const DataType position = call.type(1);
  if (!position.is_integral() || position.Is(kBigInt)) FailArgumentType(call, 1, "an INT");
  CoerceTo(call, 1, kInt);
  return BindAdd(call);
}

// Gives the elements of two arrays one type, which has an order.
DataType UnifyArrays(CallBinding& call) {
  const DataType left = call.type(0);
  const DataType right = call.type(1);
  const std::optional<DataType> common =
      left.Is(kArray) && right.Is(kArray)
          ? ElementTypeFor(call, left.element(), right.element(), kTightest)
          : std::nullopt;
  if (!common) {
    Fail("DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES", call.span(), Quoted(call.name()),
         " takes two arrays of one type, not ", FormatType(left, TypeSpelling::kSql), " and ",
         FormatType(right, TypeSpelling::kSql));
  }
  CheckOrder(call, *common);
  CoerceElements(call, 0, *common);
  CoerceElements(call, 1, *common);
  return *common;
}

DataType BindUnion(CallBinding& call) {
  const DataType element = UnifyArrays(call);
  return DataType::Array(call.arena(), element,
                         HoldsNulls(call.type(0)) || HoldsNulls(call.type(1)));
}

DataType BindIntersect(CallBinding& call) {
  const DataType element = UnifyArrays(call);
  return DataType::Array(call.arena(), element,
                         HoldsNulls(call.type(0)) && HoldsNulls(call.type(1)));
}

DataType BindExcept(CallBinding& call) {
  UnifyArrays(call);
  return call.type(0);
}

DataType BindOverlap(CallBinding& call) {
  UnifyArrays(call);
  return kBoolean;
}

// A field is named after its argument if that has a name, and otherwise after its position.
DataType BindZip(CallBinding& call) {
  ArenaVector<Field> fields(call.arena(), call.count());
  for (size_t i = 0; i < call.count(); ++i) {
    const std::string_view name = call.argument_name(i);
    fields.push_back(
        {Name(name.empty() ? call.arena().Copy(Concat(i)) : name), call.type(i).element()});
  }
  return DataType::Array(call.arena(), DataType::Struct(call.arena(), fields.span()),
                         /*contains_null=*/false);
}

DataType BindFlatten(CallBinding& call) {
  const DataType inner = ElementOf(call, 0);
  if (!inner.Is(kArray)) FailArgumentType(call, 0, "an array of arrays");
  return inner;
}

DataType BindGet(CallBinding& call) { return ElementOf(call, 0); }

DataType BindRepeat(CallBinding& call) {
  return DataType::Array(call.arena(), call.type(0), call.may_be_null(0));
}

DataType BindShuffle(CallBinding& call) {
  CheckLiteralSeed(call, 1);
  return call.type(0);
}

// Integers with an integer as the step, or dates or timestamps with an interval.
DataType BindSequence(CallBinding& call) {
  constexpr std::string_view kWrongTypes = "DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES";
  constexpr size_t kPositions[] = {0, 1, 2};
  const bool has_step = call.count() == 3;
  const bool by_interval =
      has_step && (call.type(2).is_ansi_interval() || call.type(2).Is(kCalendarInterval));
  const DataType type =
      UnifyArguments(call, std::span(kPositions, by_interval ? 2 : call.count()), kWrongTypes);
  const bool is_temporal = type.Is(kDate) || type.is_timestamp();
  if (is_temporal ? has_step && !by_interval : !type.is_integral() || by_interval) {
    Fail(kWrongTypes, call.span(), Quoted(call.name()),
         " takes integers, or else dates or timestamps with an interval as the step");
  }
  return DataType::Array(call.arena(), type, /*contains_null=*/false);
}

constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;
constexpr Nulls kTakesNulls = Nulls::kOnlyIfSomeArgument;
constexpr const char* kTwoOfAny = "(any, any) -> ?";

constexpr Function kRows[] = {
    Row("array", "(any...) -> ?", MakeArray, BindArray, Nulls::kNever),
    SparkRow("array_append", kTwoOfAny, BindAdd, kTakesNulls),
    SparkRow("array_prepend", kTwoOfAny, BindAdd, kTakesNulls),
    SparkRow("array_insert", "(any, any, any) -> ?", BindInsert, kTakesNulls, kMayRaise),
    SparkRow("array_remove", kTwoOfAny, BindRemove),
    SparkRow("array_contains", kTwoOfAny, BindContains, kOrNull),
    SparkRow("array_position", kTwoOfAny, BindPosition),
    SparkRow("array_union", kTwoOfAny, BindUnion),
    SparkRow("array_intersect", kTwoOfAny, BindIntersect),
    SparkRow("array_except", kTwoOfAny, BindExcept),
    SparkRow("arrays_overlap", kTwoOfAny, BindOverlap, kOrNull),
    SparkRow("array_compact", "(array<T>) -> array<T!>"),
    SparkRow("array_distinct", "(array<orderable>) -> $1"),
    SparkRow("array_max", "(array<orderable T>) -> T", kOrNull),
    SparkRow("array_min", "(array<orderable T>) -> T", kOrNull),
    SparkRow("array_size", "(array) -> int"),
    SparkRow("array_join", "(array<string>, exact string, exact string?) -> string"),
    SparkRow("array_repeat", "(any, exact int) -> ?", BindRepeat, kTakesNulls, kMayRaise),
    SparkRow("arrays_zip", "(array...) -> ?", BindZip),
    SparkRow("flatten", "(any) -> ?", BindFlatten, kOrNull),
    SparkRow("get", "(any, int) -> ?", BindGet, kOrNull),
    SparkRow("sequence", "(any, any, any?) -> ?", BindSequence, kMayRaise),
    SparkRow("shuffle", "(array, any?) -> $1", BindShuffle, kTakesNulls, kVolatile,
             Shown("$f($1)")),
    SparkRow("slice", "(array, int, int) -> $1", kMayRaise),
    SparkRow("sort_array", "(array<orderable>, const exact boolean = true) -> $1"),

    HiveRow("array_slice", "(array, int, int) -> $1", kOrNull),
    HiveRow("sort_array_by", "(array<struct>, string, string...) -> $1", kMayRaise),
    HiveRow("index", "(array<T>, int) -> T", kOrNull),
    HiveRow("index", "(map<K, V>, K) -> V", kOrNull),

    StandardRow("array_append", "(array<T>, T) -> array<T>", Nulls::kNever),
    StandardRow("array_prepend", "(T, array<T>) -> array<T>", Nulls::kNever),
    StandardRow("array_cat", "(array<T>, array<T>) -> array<T>", kTakesNulls),
    StandardRow("array_remove", "(array<orderable T>, T) -> array<T>", kTakesNulls),
    StandardRow("array_replace", "(array<orderable T>, T, T) -> array<T>", kTakesNulls),
    StandardRow("array_position", "(array<orderable T>, T, int?) -> int", Nulls::kAnyTime,
                kMayRaise),
    StandardRow("array_positions", "(array<orderable T>, T) -> array<int!>", kTakesNulls),
    StandardRow("array_length", "(array, int) -> int", kOrNull),
    StandardRow("array_lower", "(array, int) -> int", kOrNull),
    StandardRow("array_upper", "(array, int) -> int", kOrNull),
    StandardRow("array_to_string", "(array, string, string?) -> string", kTakesNulls),
    StandardRow("trim_array", "(array, int) -> $1", kMayRaise),
};

}  // namespace

std::span<const Function> ArrayFunctions() { return kRows; }

}  // namespace aragonite

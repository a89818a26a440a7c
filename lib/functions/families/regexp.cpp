// Functions that take a regular expression. Each raises an error if that is malformed.

#include "base/failure.h"
#include "functions/dialect_rows.h"

namespace aragonite {
namespace {

DataType BindReplace(CallBinding& call) {
  const Value position = call.known_value(3).value_or(Value());
  if (position.tag() == Value::Tag::kInt && position.as_int() < 1) {
    Fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", call.span(), "the position of ",
         Quoted(call.name()), " counts from 1, so it cannot be ", position.as_int());
  }
  return TypeKind::kString;
}

constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;

constexpr Function kRows[] = {
    NonStandardRow("regexp_count", "(string, string) -> int", kMayRaise),
    NonStandardRow("regexp_extract", "(string, string, int = 1) -> string", kMayRaise),
    NonStandardRow("regexp_extract_all", "(string, string, int = 1) -> array<string>", kMayRaise),
    NonStandardRow("regexp_instr", "(string, string, int = 0) -> int", kMayRaise),
    NonStandardRow("regexp_replace", "(string, string, string, const int = 1) -> string",
                   BindReplace, kMayRaise),
    NonStandardRow("regexp_substr", "(string, string) -> string", kOrNull, kMayRaise),
    SparkRow("split", "(string, string, int = -1) -> array<string!>", kMayRaise),

    // A string after the pattern, or after the replacement, holds flags.
    StandardRow("regexp_count", "(string, string, int?, string?) -> int", kMayRaise),
    StandardRow("regexp_instr", "(string, string, int?, int?, int?, string?, int?) -> int",
                kMayRaise),
    StandardRow("regexp_match", "(string, string, string?) -> array<string>", kOrNull, kMayRaise),
    StandardRow("regexp_replace", "(string, string, string, string?) -> string", kMayRaise),
    StandardRow("regexp_replace", "(string, string, string, int, int?, string?) -> string",
                kMayRaise),
    StandardRow("regexp_split_to_array", "(string, string, string?) -> array<string!>", kMayRaise),
    StandardRow("regexp_substr", "(string, string, int?, int?, string?, int?) -> string", kOrNull,
                kMayRaise),
};

}  // namespace

std::span<const Function> RegexpFunctions() { return kRows; }

}  // namespace aragonite

// Functions that print and read numbers by a format; to_char also prints dates and binaries.

#include "base/ascii.h"
#include "base/failure.h"
#include "functions/arguments.h"
#include "functions/dialect_rows.h"
#include "functions/number_format.h"

namespace aragonite {
namespace {

DataType BindToNumber(CallBinding& call) {
  const Value format = call.constant(1).value_or(Value());
  if (format.is_null()) return DataType::Decimal(10, 0);
  const NumberFormatDigits digits = ReadNumberFormat(format.as_bytes(), call.span());
  if (digits.precision > DataType::kMaxDecimalPrecision) {
    Fail("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", call.span(), "the format has ",
         digits.precision, " digits, but a decimal has at most ", DataType::kMaxDecimalPrecision);
  }
  return DataType::Decimal(digits.precision, digits.scale);
}

DataType BindNumberToText(CallBinding& call) {
  if (const auto format = KnownText(call, 1)) ReadNumberFormat(*format, call.span());
  return TypeKind::kString;
}

DataType BindBinaryToText(CallBinding& call) {
  if (!call.type(1).is_string() || !call.is_constant(1)) {
    Fail("NON_FOLDABLE_ARGUMENT", call.span(), "the format of ", Quoted(call.name()),
         " must be a constant string");
  }
  const Value written = call.constant(1).value_or(Value());
  const std::string format = written.is_null() ? "null" : AsciiLower(written.as_bytes());
  if (format != "hex" && format != "base64" && format != "utf-8") {
    Fail("INVALID_PARAMETER_VALUE.BINARY_FORMAT", call.span(),
         "the format of a binary is 'hex', 'base64' or 'utf-8', not ", Quoted(format));
  }
  return TypeKind::kString;
}

constexpr Nulls kOrNull = Nulls::kIfAnyArgumentOrOwn;
constexpr const char* kOfBinary = "(exact binary, any) -> string";
constexpr const char* kToNumber = "(string, const string) -> ?";

constexpr Function kRows[] = {
    SparkRow("format_number", "(exact numeric, exact int|string) -> string", kOrNull, kMayRaise),
    SparkRow("to_number", kToNumber, BindToNumber, kMayRaise),
    SparkRow("try_to_number", kToNumber, BindToNumber, kOrNull),
    SparkRow("to_char to_varchar", "(decimal, const string) -> string", BindNumberToText, kMayRaise,
             Shown("to_char($*)")),
    SparkRow("to_char to_varchar", "(date|any_timestamp|time, string) -> string", kMayRaise,
             Shown("date_format($*)")),
    SparkRow("to_char", kOfBinary, BindBinaryToText, kMayRaise,
             Shown("=hex:hex($1);=base64:base64($1);decode($1, utf-8)")),
    SparkRow("to_varchar", kOfBinary, BindBinaryToText, kMayRaise,
             Shown("=utf-8:$f($1, utf-8);$f($1)")),
    StandardRow("to_char", "(numeric|date|any_timestamp|time|interval, string) -> string", kOrNull,
                kMayRaise),
    StandardRow("to_number", "(string, string) -> decimal(38, 18)", kOrNull, kMayRaise),
};

}  // namespace

std::span<const Function> NumberTextFunctions() { return kRows; }

}  // namespace aragonite

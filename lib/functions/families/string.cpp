// Functions that measure, cut, join and search strings, and binaries where they take those.

#include <algorithm>
#include <string>

#include "base/arena_vector.h"
#include "base/failure.h"
#include "base/utf8.h"
#include "functions/arguments.h"
#include "functions/dialect_rows.h"
#include "functions/letter_case.h"
#include "functions/operands.h"
#include "functions/refusals.h"

namespace aragonite {
namespace {

using enum TypeKind;

// Casts the arguments from `first` on to strings.
DataType CastToStrings(CallBinding& call, size_t first) {
  for (size_t i = first; i < call.count(); ++i) CastImplicitly(call, i, kString, "a STRING");
  return kString;
}

DataType BindAsFirst(CallBinding& call) { return call.type(0).Is(kBinary) ? kBinary : kString; }

// Two binaries stay so; beside a string, a binary is read as one.
DataType UnifyTexts(CallBinding& call, size_t first, size_t second) {
  if (call.type(first).Is(kBinary) && call.type(second).Is(kBinary)) return kBinary;
  CoerceTo(call, first, kString);
  CoerceTo(call, second, kString);
  return kString;
}

DataType BindSearch(CallBinding& call) {
  UnifyTexts(call, 0, 1);
  return kBoolean;
}

DataType BindPad(CallBinding& call) {
  if (call.count() == 3) return UnifyTexts(call, 0, 2);
  const DataType type = BindAsFirst(call);
  call.AddDefault(type, Value::Bytes(type.Is(kBinary) ? std::string_view("\0", 1) : " "));
  return type;
}

DataType BindOverlay(CallBinding& call) {
  if (call.type(0).Is(kBinary) != call.type(1).Is(kBinary)) {
    FailNoCommonType(call, 1, call.type(1), call.type(0));
  }
  return BindAsFirst(call);
}

DataType BindConcatBinaries(CallBinding& call) {
  if (!call.dialect().Has(Feature::kConcatOfBinariesIsString)) return kBinary;
  return CastToStrings(call, 0);
}

DataType BindConcatArrays(CallBinding& call) {
  for (size_t i = 0; i < call.count(); ++i) {
    if (!call.type(i).Is(kArray)) FailArgumentType(call, i, "an array like the others");
  }
  return UnifyArguments(call, 0, 1, "DATATYPE_MISMATCH.DATA_DIFF_TYPES");
}

// PostgreSQL prints any value that it joins.
DataType BindPrinted(CallBinding& call) {
  for (size_t i = 0; i < call.count(); ++i) {
    if (call.type(i).is_nested()) FailNotImplemented(call.span(), "joining a nested value to text");
    CoerceTo(call, i, kString);
  }
  return kString;
}

DataType BindElt(CallBinding& call) {
  bool binary = !call.dialect().Has(Feature::kEltOfBinariesIsString);
  for (size_t i = 1; i < call.count(); ++i) binary = binary && call.type(i).Is(kBinary);
  return binary ? kBinary : CastToStrings(call, 1);
}

// The length of the first argument: characters of a string, bytes of a binary.
int64_t LengthOf(const KernelCall& call) {
  const std::string_view text = call.arguments[0].as_bytes();
  return static_cast<int64_t>(call.types[0].is_string() ? CountCharacters(text) : text.size());
}

Value Length(const KernelCall& call) { return Value::Int(LengthOf(call)); }

// The part of the first argument that lies in [begin, begin + length), counted from 0.
Value Slice(const KernelCall& call, int64_t begin, int64_t length) {
  std::string_view text = call.arguments[0].as_bytes();
  const auto skip = [&](int64_t count) {
    const auto units = static_cast<size_t>(std::max<int64_t>(count, 0));
    return call.types[0].is_string() ? SkipCharacters(text, units) : std::min(units, text.size());
  };
  text.remove_prefix(skip(begin));
  return Value::Bytes(text.substr(0, skip(length + std::min<int64_t>(begin, 0))));
}

// A negative position counts from the end, and 0 is 1.
Value Substring(const KernelCall& call) {
  const int64_t position = call.arguments[1].as_int();
  const int64_t begin =
      position < 0 ? LengthOf(call) + position : std::max<int64_t>(position - 1, 0);
  return Slice(call, begin, call.arguments[2].as_int());
}

// Positions below 1 lie before the text.
Value StandardSubstring(const KernelCall& call) {
  const int64_t length = call.arguments.size() > 2 ? call.arguments[2].as_int() : INT64_MAX;
  if (length < 0) {
    Fail("INVALID_PARAMETER_VALUE.LENGTH", {}, "the length of a substring cannot be negative");
  }
  return Slice(call, call.arguments[1].as_int() - 1, length);
}

// Skips the NULLs, where a row lets it see any.
Value ConcatBytes(const KernelCall& call) {
  ArenaVector<char> bytes(call.arena);
  for (const Value& argument : call.arguments) {
    if (!argument.is_null()) bytes.append(argument.as_bytes());
  }
  return Value::Bytes(bytes.empty() ? "" : std::string_view(bytes.data(), bytes.size()));
}

// Where a row lets it see NULLs, it gives NULL only if all are.
Value ConcatArrays(const KernelCall& call) {
  ArenaVector<Value> elements(call.arena);
  bool has_array = false;
  for (const Value& argument : call.arguments) {
    if (argument.is_null()) continue;
    has_array = true;
    elements.append(argument.as_list());
  }
  return has_array ? Value::List(elements.span()) : Value();
}

Value Upper(const KernelCall& call) {
  return Value::Bytes(call.arena.Copy(ToUpperCase(call.arguments[0].as_bytes())));
}

Value Lower(const KernelCall& call) {
  return Value::Bytes(call.arena.Copy(ToLowerCase(call.arguments[0].as_bytes())));
}

// A few bytes of SQL could otherwise ask for gigabytes.
void CheckResultSize(uint64_t bytes) {
  constexpr uint64_t kMaxBytes = uint64_t{1} << 20;
  if (bytes > kMaxBytes) FailNotImplemented({}, "computing a string of more than a mebibyte");
}

Value ConcatWithSeparator(const KernelCall& call) {
  if (call.arguments[0].is_null()) return {};
  std::string text;
  Separator separator(call.arguments[0].as_bytes());
  for (const Value& argument : call.arguments.subspan(1)) {
    const bool is_list = argument.tag() == Value::Tag::kList;
    for (const Value& part : is_list ? argument.as_list() : std::span(&argument, 1)) {
      if (!part.is_null()) Append(text, separator(), part.as_bytes());
      CheckResultSize(text.size());
    }
  }
  return Value::Bytes(call.arena.Copy(text));
}

Value Repeat(const KernelCall& call) {
  const std::string_view part = call.arguments[0].as_bytes();
  const uint64_t size =
      part.size() * static_cast<uint64_t>(std::max<int64_t>(call.arguments[1].as_int(), 0));
  CheckResultSize(size);
  std::string text;
  while (text.size() < size) text += part;
  return Value::Bytes(call.arena.Copy(text));
}

Value Replace(const KernelCall& call) {
  std::string_view rest = call.arguments[0].as_bytes();
  const std::string_view search = call.arguments[1].as_bytes();
  if (search.empty()) return call.arguments[0];
  std::string text;
  for (size_t at = rest.find(search); at != std::string_view::npos; at = rest.find(search)) {
    Append(text, rest.substr(0, at), call.arguments[2].as_bytes());
    CheckResultSize(text.size());
    rest.remove_prefix(at + search.size());
  }
  text += rest;
  return Value::Bytes(call.arena.Copy(text));
}

enum class Ends : uint8_t { kBoth, kLeft, kRight };

// With two arguments, the characters to remove are the one at `kCharacters`; with one, blanks.
template <Ends kEnds, size_t kCharacters>
Value Trim(const KernelCall& call) {
  const bool blanks = call.arguments.size() == 1;
  const std::string_view characters = blanks ? " " : call.arguments[kCharacters].as_bytes();
  const std::string_view text = call.arguments[blanks ? 0 : 1 - kCharacters].as_bytes();
  // Around the characters that stay.
  size_t begin = text.size();
  size_t end = 0;
  for (size_t next = 0; next < text.size();) {
    const size_t start = next;
    DecodeUtf8(text, next);
    if (characters.find(text.substr(start, next - start)) != std::string_view::npos) continue;
    begin = std::min(begin, start);
    end = next;
  }
  if (kEnds == Ends::kLeft) end = text.size();
  if (kEnds == Ends::kRight) begin = 0;
  return Value::Bytes(begin < end ? text.substr(begin, end - begin) : "");
}

using enum Ends;

constexpr Nulls kTakesNulls = Nulls::kOnlyIfSomeArgument;
constexpr const char* kTrim = "(string, string?) -> string";
constexpr const char* kSearch = "(string|binary, string|binary) -> boolean";
constexpr const char* kPad = "(string|binary, int, string|binary?) -> ?";
constexpr const char* kElt = "(int, any, any...) -> ?";

constexpr Function kRows[] = {
    Row("length char_length character_length", "(string|binary) -> int", Length),
    SparkRow("len", "(string|binary) -> int", Length),
    Row("bit_length", "(string|binary) -> int"),
    Row("octet_length", "(string|binary) -> int"),
    Row("upper", "(string) -> string", Upper),
    Row("lower", "(string) -> string", Lower),
    SparkRow("ucase", "(string) -> string", Upper),
    SparkRow("lcase", "(string) -> string", Lower),

    NonStandardRow("substring substr", "(string|binary, int, int = 2147483647) -> ?", Substring,
                   BindAsFirst),
    StandardRow("substring substr", "(string|binary, int, int?) -> ?", StandardSubstring,
                BindAsFirst, kMayRaise),
    HiveRow("mid", "(string|binary, int, int = 2147483647) -> ?", Substring, BindAsFirst),
    NonStandardRow("left", "(string|binary, int) -> ?", BindAsFirst),
    NonStandardRow("right", "(string, int) -> string"),
    // A negative length counts what is left out.
    StandardRow("left", "(string, int) -> string"),
    StandardRow("right", "(string, int) -> string"),
    SparkRow("substring_index", "(string, string, int) -> string"),
    Row("split_part", "(string, string, int) -> string", kMayRaise),
    StandardRow("string_to_array", "(string, string, string?) -> array<string>", kTakesNulls),

    NonStandardRow("concat ||", "(string...) -> string", ConcatBytes),
    StandardRow("||", "(string, string...) -> string", ConcatBytes),
    StandardRow("concat", "(any, any...) -> string", ConcatBytes, BindPrinted, Nulls::kNever),
    Row("concat ||", "(binary, binary...) -> ?", ConcatBytes, BindConcatBinaries),
    NonStandardRow("concat ||", "(array, any...) -> ?", ConcatArrays, BindConcatArrays),
    SparkRow("concat ||", "(null, array, any...) -> ?", ConcatArrays, BindConcatArrays),
    StandardRow("||", "(array<T>, array<T>|null) -> array<T>", ConcatArrays, kTakesNulls),
    StandardRow("||", "(null, array<T>) -> array<T>", ConcatArrays, kTakesNulls),
    StandardRow("||", "(array<T>, T) -> array<T>", Nulls::kNever),
    StandardRow("||", "(T, array<T>) -> array<T>", Nulls::kNever),
    StandardRow("||", "(string, any) -> string", ConcatBytes, BindPrinted),
    StandardRow("||", "(any, string) -> string", ConcatBytes, BindPrinted),
    NonStandardRow("concat_ws", "(string, string|array<string>...) -> string", ConcatWithSeparator,
                   kTakesNulls),
    StandardRow("concat_ws", "(string, any, any...) -> string", ConcatWithSeparator, BindPrinted,
                kTakesNulls),
    SparkRow("elt", kElt, BindElt, kTakesNulls, kMayRaise, kInAnsiMode),
    SparkRow("elt", kElt, BindElt, Nulls::kAnyTime, kInLenientMode),
    Row("repeat", "(string, int) -> string", Repeat, kMayRaise),
    SparkRow("space", "(int) -> string"),
    Row("lpad", kPad, BindPad),
    Row("rpad", kPad, BindPad),

    NonStandardRow("trim", kTrim, Trim<kBoth, 0>, Shown("2:TRIM(BOTH $1 FROM $2);$f($1)")),
    NonStandardRow("ltrim", kTrim, Trim<kLeft, 0>, Shown("2:TRIM(LEADING $1 FROM $2);$f($1)")),
    NonStandardRow("rtrim", kTrim, Trim<kRight, 0>, Shown("2:TRIM(TRAILING $1 FROM $2);$f($1)")),
    Row("btrim", kTrim, Trim<kBoth, 1>),
    StandardRow("trim", kTrim, Trim<kBoth, 1>),
    StandardRow("ltrim", kTrim, Trim<kLeft, 1>),
    StandardRow("rtrim", kTrim, Trim<kRight, 1>),

    NonStandardRow("replace", "(string, string, string = '') -> string", Replace),
    StandardRow("replace", "(string, string, string) -> string", Replace),
    Row("translate", "(string, string, string) -> string"),
    NonStandardRow("overlay", "(string|binary, string|binary, int, int = -1) -> ?", BindOverlay),
    StandardRow("overlay", "(string|binary, string|binary, int, int?) -> ?", BindOverlay,
                kMayRaise),
    Row("reverse", "(string) -> string"),
    SparkRow("reverse", "(array) -> $1"),

    SparkRow("contains", kSearch, BindSearch),
    SparkRow("startswith", kSearch, BindSearch),
    SparkRow("endswith", kSearch, BindSearch),
    StandardRow("starts_with", "(string, string) -> boolean"),
    NonStandardRow("instr", "(string, string) -> int"),
    StandardRow("strpos", "(string, string) -> int"),
    // From a NULL position, the answer is 0.
    NonStandardRow("locate position", "(string, string, int = 1) -> int", kTakesNulls),
    StandardRow("position", "(string, string) -> int"),
    SparkRow("find_in_set", "(string, string) -> int"),
    HiveRow("field", "(T, T, T...) -> int", Nulls::kNever),
};

}  // namespace

std::span<const Function> StringFunctions() { return kRows; }

}  // namespace aragonite

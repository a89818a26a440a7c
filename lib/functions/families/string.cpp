#include <algorithm>

#include "base/arena_vector.h"
#include "base/failure.h"
#include "base/utf8.h"
#include "functions/letter_case.h"
#include "functions/row.h"

namespace aragonite {
namespace {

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

Value ConcatArrays(const KernelCall& call) {
  ArenaVector<Value> elements(call.arena);
  for (const Value& argument : call.arguments) elements.append(argument.as_list());
  return Value::List(elements.span());
}

Value Upper(const KernelCall& call) {
  return Value::Bytes(call.arena.Copy(ToUpperCase(call.arguments[0].as_bytes())));
}

Value Lower(const KernelCall& call) {
  return Value::Bytes(call.arena.Copy(ToLowerCase(call.arguments[0].as_bytes())));
}

constexpr RowSets kStandard = Only(kStandardFunctions);
constexpr RowSets kNotStandard = Except(kStandardFunctions);

constexpr Function kRows[] = {
    Row("length char_length character_length len", "(string|binary) -> int", Length),
    Row("substring substr", "(string, int, int = 2147483647) -> string", Substring, kNotStandard),
    Row("substring substr", "(binary, int, int = 2147483647) -> binary", Substring, kNotStandard),
    Row("substring substr", "(string, int, int?) -> string", StandardSubstring, kMayRaise,
        kStandard),
    Row("substring substr", "(binary, int, int?) -> binary", StandardSubstring, kMayRaise,
        kStandard),
    Row("concat ||", "(string...) -> string", ConcatBytes, kNotStandard),
    Row("||", "(string, string...) -> string", ConcatBytes, kStandard),
    Row("concat", "(string, string...) -> string", ConcatBytes, Nulls::kNever, kStandard),
    Row("concat ||", "(binary, binary...) -> binary", ConcatBytes),
    Row("concat ||", "(array<T>, array<T>...) -> array<T>", ConcatArrays),
    Row("upper ucase", "(string) -> string", Upper),
    Row("lower lcase", "(string) -> string", Lower),
};

}  // namespace

std::span<const Function> StringFunctions() { return kRows; }

}  // namespace aragonite

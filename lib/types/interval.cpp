#include "types/interval.h"

#include <algorithm>

#include "base/concat.h"
#include "types/datetime.h"
#include "types/decimal.h"
#include "types/integer.h"
#include "types/text_cursor.h"

namespace aragonite {
namespace {

using enum IntervalField;

struct Unit {
  std::string_view name;
  IntervalField field;
  // In months or microseconds.
  int64_t size;
  // What precedes the field when it is not the first: 1-2, 3 04:05:06.
  std::string_view separator = {};
  size_t max_leading_digits = SIZE_MAX;
};

// The fields first, in their order.
constexpr Unit kUnits[] = {
    {"year", kYear, kMonthsPerYear},
    {"month", kMonth, 1, "-"},
    {"day", kDay, kMicrosPerDay, "", 9},
    {"hour", kHour, kMicrosPerHour, " ", 10},
    {"minute", kMinute, kMicrosPerMinute, ":", 12},
    {"second", kSecond, kMicrosPerSecond, ":", 13},
    {"week", kDay, 7 * kMicrosPerDay},
    {"millisecond", kSecond, kMicrosPerMilli},
    {"microsecond", kSecond, 1},
};

constexpr size_t kMaxFractionDigits = 9;

const Unit& UnitOf(IntervalField field) { return kUnits[static_cast<size_t>(field)]; }

std::span<const Unit> UnitsOf(DataType type) {
  return {&UnitOf(type.start_field()), &UnitOf(type.end_field()) + 1};
}

const Unit* FindUnit(std::string_view name) {
  if (name.ends_with('s') || name.ends_with('S')) name.remove_suffix(1);
  for (const Unit& unit : kUnits) {
    if (EqualsIgnoringCase(name, unit.name)) return &unit;
  }
  return nullptr;
}

// Leaves `text` with what is between the quotes of INTERVAL [-] '...' qualifier, if it is that.
void UnwrapLiteral(std::string_view& text, bool& negative, DataType type) {
  TextCursor cursor(text);
  if (!EqualsIgnoringCase(cursor.Word(), "interval")) return;
  cursor.Blanks();
  const bool minus = cursor.AcceptSign();
  if (!cursor.Accept('\'')) return;
  const size_t size = cursor.rest().find('\'');
  if (size == std::string_view::npos) return;
  TextCursor tail(cursor.rest().substr(size + 1));
  std::string qualifier;
  Separator blank(" ");
  while (!tail.Blanks().empty()) Append(qualifier, blank(), tail.Word());
  if (!tail.at_end() || !EqualsIgnoringCase(qualifier, IntervalQualifier(type))) return;
  text = cursor.rest().substr(0, size);
  negative = minus;
}

template <typename Int>
bool AddChecked(Int& total, Int128 amount) {
  const auto narrow = static_cast<Int>(amount);
  return narrow == amount && !__builtin_add_overflow(total, narrow, &total);
}

}  // namespace

std::string_view IntervalFieldName(IntervalField field) { return UnitOf(field).name; }

std::string IntervalQualifier(DataType type) {
  std::string out(IntervalFieldName(type.start_field()));
  if (type.end_field() != type.start_field()) {
    Append(out, " to ", IntervalFieldName(type.end_field()));
  }
  return out;
}

int64_t IntervalFieldSize(IntervalField field) { return UnitOf(field).size; }

std::optional<int64_t> NarrowInterval(Int128 amount, DataType type) {
  return NarrowInteger(amount,
                       type.Is(TypeKind::kYearMonthInterval) ? TypeKind::kInt : TypeKind::kBigInt);
}

std::string FormatInterval(int64_t amount, DataType type) {
  std::string out = amount < 0 ? "INTERVAL '-" : "INTERVAL '";
  uint64_t rest = amount < 0 ? -static_cast<uint64_t>(amount) : amount;
  for (const Unit& unit : UnitsOf(type)) {
    const std::string_view separator = unit.field == type.start_field() ? "" : unit.separator;
    const uint64_t number = rest / unit.size;
    rest %= unit.size;
    if (unit.field <= kDay) {
      Append(out, separator, number);
    } else {
      AppendClockField(out, separator, number, unit.field == kSecond ? rest : 0);
    }
  }
  Append(out, "' ", AsciiUpper(IntervalQualifier(type)));
  return out;
}

std::string FormatCalendarInterval(CalendarInterval interval) {
  std::string out;
  Separator blank(" ");
  const auto append = [&](int64_t number, std::string_view unit) {
    if (number != 0) Append(out, blank(), number, unit);
  };
  append(interval.months / kMonthsPerYear, " years");
  append(interval.months % kMonthsPerYear, " months");
  append(interval.days, " days");
  append(interval.microseconds / kMicrosPerHour, " hours");
  append(interval.microseconds % kMicrosPerHour / kMicrosPerMinute, " minutes");
  Decimal seconds = {interval.microseconds % kMicrosPerMinute, 6};
  if (seconds.unscaled == 0 && !out.empty()) return out;
  for (; seconds.scale > 0 && seconds.unscaled % 10 == 0; --seconds.scale) seconds.unscaled /= 10;
  Append(out, blank(), FormatDecimal(seconds), " seconds");
  return out;
}

ParsedInterval ParseInterval(std::string_view text, DataType type) {
  const ParsedInterval mismatch = {
      0, IntervalError{type.Is(TypeKind::kYearMonthInterval)
                           ? "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING"
                           : "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING_WITH_NOTICE",
                       "it does not have the fields of its type"}};
  text = TrimBlanks(text);
  bool negative = false;
  UnwrapLiteral(text, negative, type);
  TextCursor cursor(text);
  negative = negative != cursor.AcceptSign();

  Int128 amount = 0;
  bool in_range = true;
  const Unit* larger = nullptr;
  for (const Unit& unit : UnitsOf(type)) {
    if (larger != nullptr && !cursor.Accept(unit.separator[0])) return mismatch;
    const std::string_view digits = cursor.Digits();
    const size_t max_digits = larger != nullptr && unit.field > kDay ? 2 : unit.max_leading_digits;
    if (digits.empty() || digits.size() > max_digits) return mismatch;
    const Int128 part = ValueOfDigits(digits) * unit.size;
    if (larger != nullptr && part >= larger->size) in_range = false;
    amount += part;
    larger = &unit;
  }
  if (type.end_field() == kSecond && cursor.Accept('.')) {
    const std::string_view digits = cursor.Digits();
    if (digits.empty() || digits.size() > kMaxFractionDigits) return mismatch;
    amount += ParseFraction(digits);
  }
  if (!cursor.at_end()) return mismatch;

  const std::optional<int64_t> narrow = NarrowInterval(negative ? -amount : amount, type);
  if (in_range && narrow) return {*narrow};
  return {0, IntervalError{"INVALID_INTERVAL_FORMAT.INTERVAL_PARSING", "a field is out of range"}};
}

std::optional<IntervalError> IntervalSum::Add(std::string_view amount, std::string_view unit_name,
                                              bool negate) {
  TextCursor cursor(TrimBlanks(amount));
  const bool negative = negate != cursor.AcceptSign();
  cursor.Blanks();
  const std::string_view whole = cursor.Digits();
  const bool has_point = cursor.Accept('.');
  const std::string_view fraction = cursor.Digits();
  if (!cursor.at_end() || (whole.empty() && fraction.empty())) {
    const bool begins_well = !whole.empty() || has_point || cursor.rest() != TrimBlanks(amount);
    return IntervalError{begins_well ? "INVALID_INTERVAL_FORMAT.INVALID_VALUE"
                                     : "INVALID_INTERVAL_FORMAT.UNRECOGNIZED_NUMBER",
                         "an amount is not a number"};
  }
  if (fraction.size() > kMaxFractionDigits) {
    return IntervalError{"INVALID_INTERVAL_FORMAT.INVALID_PRECISION",
                         "a fraction has more than nine digits"};
  }
  if (unit_name.empty()) {
    return IntervalError{"INVALID_INTERVAL_FORMAT.MISSING_UNIT", "an amount has no unit"};
  }
  const Unit* unit = FindUnit(unit_name);
  if (unit == nullptr) {
    return IntervalError{"INVALID_INTERVAL_FORMAT.INVALID_UNIT", "a unit is unknown"};
  }
  if (has_point && unit != &UnitOf(kSecond)) {
    return IntervalError{"INVALID_INTERVAL_FORMAT.INVALID_FRACTION",
                         "only seconds may have a fraction"};
  }

  const int64_t microseconds = ParseFraction(fraction);
  const Int128 size =
      ValueOfDigits(whole, negative) * unit->size + (negative ? -microseconds : microseconds);
  bool fits = false;
  if (unit->field <= kMonth) {
    fits = AddChecked(total_.months, size);
  } else if (unit->field == kDay) {
    fits = AddChecked(total_.days, size / kMicrosPerDay);
  } else {
    fits = AddChecked(total_.microseconds, size);
  }
  if (!fits) return IntervalError{"INVALID_INTERVAL_FORMAT.ARITHMETIC_EXCEPTION", "it is too long"};
  start_ = std::min(start_, unit->field);
  end_ = std::max(end_, unit->field);
  return std::nullopt;
}

std::optional<IntervalError> IntervalSum::AddText(std::string_view text) {
  TextCursor cursor(TrimBlanks(text));
  if (TextCursor rest = cursor; EqualsIgnoringCase(rest.Word(), "interval")) cursor = rest;
  if (cursor.at_end()) {
    return IntervalError{"INVALID_INTERVAL_FORMAT.INPUT_IS_EMPTY", "it has no amount"};
  }
  while (!cursor.at_end()) {
    cursor.Blanks();
    const std::string_view start = cursor.rest();
    if (cursor.Accept('-') || cursor.Accept('+')) cursor.Blanks();
    cursor.Word();
    const std::string_view amount = start.substr(0, start.size() - cursor.rest().size());
    cursor.Blanks();
    if (const std::optional<IntervalError> error = Add(amount, cursor.Word())) return error;
  }
  return std::nullopt;
}

}  // namespace aragonite

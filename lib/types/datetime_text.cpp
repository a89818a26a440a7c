#include <cstdlib>

#include "base/concat.h"
#include "types/datetime.h"
#include "types/text_cursor.h"

namespace aragonite {
namespace {

void AppendPadded(std::string& out, uint64_t number, size_t width) {
  const TextPiece digits(number);
  if (digits.text().size() < width) out.append(width - digits.text().size(), '0');
  out += digits.text();
}

// Only a full date may have more text after it.
std::optional<int64_t> ReadDate(TextCursor& cursor, size_t max_year_digits) {
  const bool negative = cursor.AcceptSign();
  const std::optional<int64_t> year = cursor.Number(4, max_year_digits);
  const auto next_field = [&]() -> std::optional<int64_t> {
    if (cursor.at_end()) return 1;
    return cursor.Accept('-') ? cursor.Number(1, 2) : std::nullopt;
  };
  const std::optional<int64_t> month = next_field();
  const std::optional<int64_t> day = next_field();
  if (!year || !month || !day) return std::nullopt;
  return MakeDate(negative ? -*year : *year, *month, *day);
}

// Only a time with seconds may have more text after it.
std::optional<int64_t> ReadTime(TextCursor& cursor) {
  const std::optional<int64_t> hour = cursor.Number(1, 2);
  const auto next_field = [&]() -> std::optional<int64_t> {
    if (cursor.at_end()) return 0;
    return cursor.Accept(':') ? cursor.Number(1, 2) : std::nullopt;
  };
  const std::optional<int64_t> minute = next_field();
  const std::optional<int64_t> second = next_field();
  if (!hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 59) {
    return std::nullopt;
  }
  const int64_t fraction = cursor.Accept('.') ? ParseFraction(cursor.Digits()) : 0;
  return *hour * kMicrosPerHour + *minute * kMicrosPerMinute + *second * kMicrosPerSecond +
         fraction;
}

bool StartsWithHour(std::string_view text) {
  TextCursor cursor(text);
  cursor.Digits();
  return cursor.Accept(':');
}

}  // namespace

int64_t ParseFraction(std::string_view digits) {
  int64_t microseconds = 0;
  for (size_t i = 0; i < 6; ++i) {
    microseconds = microseconds * 10 + (i < digits.size() ? digits[i] - '0' : 0);
  }
  return microseconds;
}

std::optional<int64_t> ParseDate(std::string_view text) {
  TextCursor cursor(TrimBlanks(text));
  const std::optional<int64_t> days = ReadDate(cursor, 7);
  return cursor.at_end() || cursor.Accept(' ') || cursor.Accept('T') ? days : std::nullopt;
}

std::optional<int64_t> ParseTime(std::string_view text) {
  text = TrimBlanks(text);
  const std::string suffix = AsciiLower(text.substr(text.size() < 2 ? 0 : text.size() - 2));
  const bool twelve_hours = suffix == "am" || suffix == "pm";
  if (twelve_hours) text.remove_suffix(2);
  const std::optional<ParsedTimestamp> parts = ParseTimestampParts(text);
  if (!parts || parts->days || parts->zone) return std::nullopt;
  if (!twelve_hours) return parts->time;
  constexpr int64_t kNoon = 12 * kMicrosPerHour;
  if (parts->time < kMicrosPerHour || parts->time >= kNoon + kMicrosPerHour) return std::nullopt;
  return parts->time % kNoon + (suffix == "pm" ? kNoon : 0);
}

std::optional<ParsedTimestamp> ParseTimestampParts(std::string_view text) {
  TextCursor cursor(TrimBlanks(text));
  ParsedTimestamp parts;
  if (!cursor.Accept('T') && !StartsWithHour(cursor.rest())) {
    parts.days = ReadDate(cursor, 6);
    if (!parts.days) return std::nullopt;
    if (cursor.at_end()) return parts;
    if (!cursor.Accept(' ') && !cursor.Accept('T')) return std::nullopt;
  }
  const std::optional<int64_t> time = ReadTime(cursor);
  if (!time) return std::nullopt;
  parts.time = *time;
  if (!cursor.at_end()) {
    parts.zone = TimeZone::Find(TrimBlanks(cursor.rest()));
    if (!parts.zone) return std::nullopt;
  }
  return parts;
}

std::optional<int64_t> ParseTimestamp(std::string_view text, TimeZone zone) {
  const std::optional<ParsedTimestamp> parts = ParseTimestampParts(text);
  if (!parts) return std::nullopt;
  zone = parts->zone.value_or(zone);
  const int64_t days = parts->days ? *parts->days : DateOfLocal(zone.ToLocal(CurrentInstant()));
  return zone.MakeInstant(days, parts->time);
}

std::optional<int64_t> ParseLocalTimestamp(std::string_view text) {
  const std::optional<ParsedTimestamp> parts = ParseTimestampParts(text);
  if (!parts || !parts->days) return std::nullopt;
  return MakeLocal(*parts->days, parts->time);
}

void AppendClockField(std::string& out, std::string_view separator, uint64_t number,
                      uint64_t fraction_micros) {
  out += separator;
  AppendPadded(out, number, 2);
  if (fraction_micros == 0) return;
  out += '.';
  AppendPadded(out, fraction_micros, 6);
  out.resize(out.find_last_not_of('0') + 1);
}

std::string FormatDate(int64_t days) {
  const CivilDate date = CivilFromDays(days);
  std::string out;
  if (date.year < 0) out += '-';
  if (date.year > 9999) out += '+';
  AppendPadded(out, std::abs(date.year), 4);
  AppendClockField(out, "-", date.month);
  AppendClockField(out, "-", date.day);
  return out;
}

std::string FormatTime(int64_t time) {
  std::string out;
  AppendClockField(out, "", time / kMicrosPerHour);
  AppendClockField(out, ":", time / kMicrosPerMinute % 60);
  AppendClockField(out, ":", time / kMicrosPerSecond % 60, time % kMicrosPerSecond);
  return out;
}

std::string FormatLocalTimestamp(int64_t local) {
  return Concat(FormatDate(DateOfLocal(local)), ' ', FormatTime(TimeOfLocal(local)));
}

std::string FormatTimestamp(int64_t instant, TimeZone zone) {
  // Day and time stay apart, since the wall clock of the last instants does not fit 64 bits.
  const int64_t time = TimeOfLocal(instant) + zone.OffsetAt(instant);
  return Concat(FormatDate(DateOfLocal(instant) + DateOfLocal(time)), ' ',
                FormatTime(TimeOfLocal(time)));
}

}  // namespace aragonite

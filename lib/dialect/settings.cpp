#include "dialect/settings.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <type_traits>

#include "base/ascii.h"
#include "base/failure.h"

namespace aragonite {
namespace {

// The value given to a key. Each reader refuses text that is not of its kind.
struct Assignment {
  [[noreturn]] void Refuse(std::string_view error_class, std::string_view expected) const {
    Fail(error_class, {}, Quoted(key), " takes ", expected, ", not ", Quoted(text));
  }

  [[nodiscard]] bool AsBool() const {
    if (EqualsIgnoringCase(text, "true")) return true;
    if (EqualsIgnoringCase(text, "false")) return false;
    Refuse("INVALID_CONF_VALUE.TYPE_MISMATCH", "true or false");
  }

  // From 1 to `max`.
  [[nodiscard]] uint64_t AsCount(uint64_t max) const {
    std::string_view rest;
    const std::optional<int64_t> number = LeadingInteger(rest);
    if (!number || !rest.empty()) Refuse("INVALID_CONF_VALUE.TYPE_MISMATCH", "a whole number");
    if (*number < 1 || static_cast<uint64_t>(*number) > max) {
      Refuse("INVALID_CONF_VALUE.REQUIREMENT", Concat("a number from 1 to ", max));
    }
    return static_cast<uint64_t>(*number);
  }

  // "1024", "10MB", "2g", "-1".
  [[nodiscard]] int64_t AsBytes() const {
    constexpr std::string_view kPrefixes = "kmgtp";
    std::string_view unit;
    const std::optional<int64_t> number = LeadingInteger(unit);
    if (!unit.empty() && AsciiLower(unit.back()) == 'b') unit.remove_suffix(1);
    const size_t prefix = unit.size() == 1 ? kPrefixes.find(AsciiLower(unit[0])) : kPrefixes.size();
    const int64_t factor = prefix < kPrefixes.size() ? int64_t{1024} << (10 * prefix) : 1;
    int64_t bytes = 0;
    if (!number || (factor == 1 && !unit.empty()) ||
        __builtin_mul_overflow(*number, factor, &bytes)) {
      Refuse("INVALID_CONF_VALUE.TYPE_MISMATCH", "a size such as 1024 or 10MB");
    }
    return bytes;
  }

  std::optional<int64_t> LeadingInteger(std::string_view& rest) const {
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    rest = text.substr(end - text.data());
    return error == std::errc() ? std::optional(number) : std::nullopt;
  }

  std::string_view key;
  std::string_view text;
};

template <Feature kFeature>
void SetFeature(Settings& settings, const Assignment& value) {
  settings.dialect.Set(kFeature, value.AsBool());
}

// The host chose the limits, so SQL cannot raise them.
template <auto kField>
void LowerLimit(Settings& settings, const Assignment& value) {
  auto& limit = settings.limits.*kField;
  limit = static_cast<std::remove_reference_t<decltype(limit)>>(value.AsCount(limit));
}

void SetAnsiMode(Settings& settings, const Assignment& value) {
  const bool ansi = value.AsBool();
  settings.dialect.coercion = ansi ? CoercionPolicy::kSparkAnsi : CoercionPolicy::kLenient;
  settings.dialect.functions = ansi ? kSparkAnsiFunctions : kSparkLenientFunctions;
}

void SetTimeZone(Settings& settings, const Assignment& value) {
  const std::optional<TimeZone> zone = TimeZone::Find(value.text);
  if (!zone) value.Refuse("INVALID_CONF_VALUE.TIME_ZONE", "a region or an offset from UTC");
  settings.zone = *zone;
}

void SetTimestampType(Settings& settings, const Assignment& value) {
  const bool local = EqualsIgnoringCase(value.text, "TIMESTAMP_LTZ");
  if (!local && !EqualsIgnoringCase(value.text, "TIMESTAMP_NTZ")) {
    value.Refuse("INVALID_CONF_VALUE.OUT_OF_RANGE_OF_OPTIONS", "TIMESTAMP_LTZ or TIMESTAMP_NTZ");
  }
  settings.dialect.Set(Feature::kTimestampIsLocal, local);
}

void SetBroadcastThreshold(Settings& settings, const Assignment& value) {
  settings.broadcast_threshold_bytes = value.AsBytes();
}

void SetShufflePartitions(Settings& settings, const Assignment& value) {
  settings.shuffle_partitions = static_cast<uint32_t>(value.AsCount(INT32_MAX));
}

struct KnownSetting {
  std::string_view key;
  // It changes nothing if it refuses the value.
  void (*apply)(Settings& settings, const Assignment& value);
  // The one dialect in which it has an effect, if it has none in the others.
  std::optional<DialectId> only_in = {};
};

constexpr KnownSetting kKnownSettings[] = {
    {"aragonite.limits.max_grouping_sets", LowerLimit<&Limits::max_grouping_sets>},
    {"aragonite.limits.max_input_bytes", LowerLimit<&Limits::max_input_bytes>},
    {"aragonite.limits.max_memory_bytes", LowerLimit<&Limits::max_memory_bytes>},
    {"aragonite.limits.max_nesting", LowerLimit<&Limits::max_nesting>},
    {"aragonite.limits.max_tree_height", LowerLimit<&Limits::max_tree_height>},
    {"spark.sql.ansi.enabled", SetAnsiMode, DialectId::kSpark},
    {"spark.sql.autoBroadcastJoinThreshold", SetBroadcastThreshold},
    {"spark.sql.caseSensitive", SetFeature<Feature::kCaseSensitiveNames>},
    {"spark.sql.decimalOperations.allowPrecisionLoss", SetFeature<Feature::kDecimalPrecisionLoss>},
    {"spark.sql.groupByAliases", SetFeature<Feature::kGroupByAlias>},
    {"spark.sql.groupByOrdinal", SetFeature<Feature::kGroupByOrdinal>},
    {"spark.sql.orderByOrdinal", SetFeature<Feature::kOrderByOrdinal>},
    {"spark.sql.session.timeZone", SetTimeZone},
    {"spark.sql.shuffle.partitions", SetShufflePartitions},
    {"spark.sql.timestampType", SetTimestampType},
};

const KnownSetting* FindSetting(std::string_view key, DialectId dialect) {
  for (const KnownSetting& setting : kKnownSettings) {
    if (setting.key == key && setting.only_in.value_or(dialect) == dialect) return &setting;
  }
  return nullptr;
}

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

void Record(Settings& settings, std::string_view key, std::string_view value) {
  auto& assigned = settings.assigned;
  const auto place =
      std::lower_bound(assigned.begin(), assigned.end(), key,
                       [](const auto& entry, std::string_view name) { return entry.first < name; });
  if (place != assigned.end() && place->first == key) {
    place->second = value;
  } else {
    assigned.emplace(place, key, value);
  }
}

}  // namespace

bool ApplySetting(Settings& settings, std::string_view key, std::string_view value) {
  const KnownSetting* setting = FindSetting(key, settings.dialect.id);
  if (setting != nullptr) setting->apply(settings, {key, Trimmed(value)});
  Record(settings, key, value);
  return setting != nullptr;
}

}  // namespace aragonite

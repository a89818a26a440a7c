#include "dialect/dialect.h"

namespace aragonite {
namespace {

constexpr std::string_view kNames[] = {"spark", "hive", "flink", "ansi"};

constexpr unsigned BitOf(DialectId id) { return 1U << static_cast<unsigned>(id); }
constexpr unsigned kSpark = BitOf(DialectId::kSpark);
constexpr unsigned kHive = BitOf(DialectId::kHive);
constexpr unsigned kFlink = BitOf(DialectId::kFlink);
constexpr unsigned kAnsi = BitOf(DialectId::kAnsi);

constexpr unsigned kDialectsWith[] = {
#define FEATURE(name, dialects, description) dialects,
#include "dialect/features.def"
};

}  // namespace

std::string_view DialectName(DialectId id) { return kNames[static_cast<size_t>(id)]; }

std::optional<DialectId> FindDialect(std::string_view name) {
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (EqualsIgnoringCase(name, kNames[i])) return static_cast<DialectId>(i);
  }
  return std::nullopt;
}

Dialect Dialect::Of(DialectId id) {
  Dialect dialect;
  dialect.id = id;
  for (size_t i = 0; i < std::size(kDialectsWith); ++i) {
    dialect.Set(static_cast<Feature>(i), (kDialectsWith[i] & BitOf(id)) != 0);
  }
  switch (id) {
    case DialectId::kSpark:
      break;
    case DialectId::kHive:
      dialect.keywords = kHiveKeywords;
      dialect.coercion = CoercionPolicy::kLenient;
      dialect.functions = kHiveFunctions;
      dialect.operator_order = OperatorOrder::kHive;
      dialect.column_naming = ColumnNaming::kUnderscoreC;
      break;
    case DialectId::kFlink:
      dialect.keywords = kFlinkKeywords;
      dialect.coercion = CoercionPolicy::kFlink;
      dialect.functions = kFlinkFunctions;
      dialect.operator_order = OperatorOrder::kCalcite;
      dialect.column_naming = ColumnNaming::kExprDollar;
      dialect.default_catalog = "default_catalog";
      dialect.default_database = "default_database";
      break;
    case DialectId::kAnsi:
      dialect.keywords = kAnsiKeywords;
      dialect.coercion = CoercionPolicy::kStandard;
      dialect.functions = kStandardFunctions;
      dialect.operator_order = OperatorOrder::kPostgres;
      dialect.column_naming = ColumnNaming::kFunctionName;
      dialect.default_catalog = "default_catalog";
      break;
  }
  return dialect;
}

void Dialect::Set(Feature feature, bool on) {
  const auto index = static_cast<unsigned>(feature);
  const uint64_t bit = uint64_t{1} << (index % 64);
  features_[index / 64] = on ? features_[index / 64] | bit : features_[index / 64] & ~bit;
}

}  // namespace aragonite

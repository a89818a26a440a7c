#pragma once

#include <cstdint>
#include <string_view>

#include "aragonite/base/name.h"
#include "aragonite/dialect/dialect_id.h"
#include "dialect/keyword_classes.h"
#include "types/coercion_policy.h"

namespace aragonite {

enum class Feature : uint16_t {
#define FEATURE(name, dialects, description) k##name,
#include "dialect/features.def"
  kCount
};

// The sets of built-in functions, as bits: a function's row lists those it belongs to.
enum FunctionSet : uint8_t {
  kSparkAnsiFunctions = 1,
  kSparkLenientFunctions = 2,
  kHiveFunctions = 4,
  kFlinkFunctions = 8,
  kStandardFunctions = 16,
};

// What a column is called that has no alias and is no plain reference.
enum class ColumnNaming : uint8_t {
  kExpressionText,  // sum(a)
  kUnderscoreC,     // _c0
  kExprDollar,      // EXPR$0
  kFunctionName,    // sum, ?column?
};

// Whose table of operator precedence applies; ast/precedence.h has them.
enum class OperatorOrder : uint8_t { kSpark, kHive, kCalcite, kPostgres };

// A dialect is a value. Code outside this folder asks for a feature or a policy, never for which
// dialect it is.
class Dialect {
 public:
  static Dialect Of(DialectId id);

  [[nodiscard]] bool Has(Feature feature) const {
    const auto index = static_cast<unsigned>(feature);
    return ((features_[index / 64] >> (index % 64)) & 1) != 0;
  }
  void Set(Feature feature, bool on);

  [[nodiscard]] NameCase name_case() const {
    return Has(Feature::kCaseSensitiveNames) ? NameCase::kSensitive : NameCase::kInsensitive;
  }

  DialectId id = DialectId::kSpark;
  KeywordPolicy keywords = kSparkKeywords;
  CoercionPolicy coercion = CoercionPolicy::kSparkAnsi;
  FunctionSet functions = kSparkAnsiFunctions;
  ColumnNaming column_naming = ColumnNaming::kExpressionText;
  OperatorOrder operator_order = OperatorOrder::kSpark;
  std::string_view default_catalog = "spark_catalog";
  std::string_view default_database = "default";

 private:
  uint64_t features_[static_cast<unsigned>(Feature::kCount) / 64 + 1] = {};
};

}  // namespace aragonite

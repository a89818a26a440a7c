#pragma once

#include <cstdint>

namespace aragonite {

// A set of the classes below. Each row of keywords.def has one.
using KeywordClasses = uint16_t;

namespace keyword_class {

// Spark's strict-non-reserved words: any name but a table's alias.
constexpr KeywordClasses kSparkStrict = 1 << 0;
// Reserved in Spark under spark.sql.ansi.enforceReservedKeywords.
constexpr KeywordClasses kSparkAnsi = 1 << 1;
// Reserved in Hive, in Flink and in ANSI, whose words are PostgreSQL's.
constexpr KeywordClasses kHive = 1 << 2;
constexpr KeywordClasses kFlink = 1 << 3;
constexpr KeywordClasses kAnsi = 1 << 4;
// Reserved there, yet the name of a function.
constexpr KeywordClasses kHiveCall = 1 << 5;
constexpr KeywordClasses kFlinkCall = 1 << 6;
constexpr KeywordClasses kAnsiCall = 1 << 7;
// In ANSI every word is a column's alias, but these only after AS.
constexpr KeywordClasses kAnsiNeedsAs = 1 << 8;

// These two describe the grammar, and reserve nothing. The printer quotes a name that is in either.
// May follow a select item or a relation, so it is an alias there only if nothing else parses.
constexpr KeywordClasses kFollowsItem = 1 << 14;
// Has a meaning of its own where an expression, a relation or a column's definition starts.
constexpr KeywordClasses kLeadsItem = 1 << 15;

}  // namespace keyword_class

// Which keywords a dialect does not take as unquoted names.
struct KeywordPolicy {
  KeywordClasses reserved = 0;
  // These are names, but not of a table's alias.
  KeywordClasses no_table_alias = 0;
  // These name a function though they are reserved.
  KeywordClasses callable = 0;
  // Whether nothing is reserved after a period or as a column's alias.
  bool any_word_is_label = false;
};

constexpr KeywordPolicy kSparkKeywords = {.no_table_alias = keyword_class::kSparkStrict};
constexpr KeywordPolicy kSparkAnsiKeywords = {.reserved = keyword_class::kSparkAnsi};
constexpr KeywordPolicy kHiveKeywords = {.reserved = keyword_class::kHive,
                                         .callable = keyword_class::kHiveCall};
constexpr KeywordPolicy kFlinkKeywords = {.reserved = keyword_class::kFlink,
                                          .callable = keyword_class::kFlinkCall};
constexpr KeywordPolicy kAnsiKeywords = {.reserved = keyword_class::kAnsi,
                                         .callable = keyword_class::kAnsiCall,
                                         .any_word_is_label = true};

}  // namespace aragonite

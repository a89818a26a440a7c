#pragma once

// The words of statements that depend on the dialect.

#include "ast/sql_writer.h"

namespace aragonite {

// DATABASE is SCHEMA in the standard.
inline std::string_view SpellingIn(const SqlWriter& w, ObjectWord object) {
  const bool is_schema =
      object == ObjectWord::kDatabase && !w.dialect().Has(Feature::kDatabaseWord);
  return is_schema ? "SCHEMA" : Spelling(object);
}

}  // namespace aragonite

#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "aragonite/session/session.h"
#include "base/concat.h"

namespace aragonite::fuzz {

// An input that starts with the comment "-- hive" is Hive SQL, and so on.
inline DialectId DialectOf(std::string_view input) {
  if (!input.starts_with("-- ")) return DialectId::kSpark;
  input.remove_prefix(3);
  return FindDialect(input.substr(0, input.find('\n'))).value_or(DialectId::kSpark);
}

template <typename... Pieces>
[[noreturn]] void ReportFinding(std::string_view sql, const Pieces&... fault) {
  const std::string text = Concat("finding: ", fault..., "\nin: ", sql, '\n');
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::abort();
}

// Any input may be refused, but never for a fault of the library's own. Returns status.ok().
inline bool Accepted(std::string_view sql, const absl::Status& status) {
  if (status.ok()) return true;
  const Diagnostic diagnostic = DiagnosticOf(status);
  if (diagnostic.error_class == "INTERNAL_ERROR") ReportFinding(sql, diagnostic.message);
  return false;
}

}  // namespace aragonite::fuzz

#include <algorithm>

#include "ast/sql_writer.h"
#include "base/ascii.h"

namespace aragonite {
namespace {

void WriteSettingText(SqlWriter& w, std::string_view before, const SqlLiteral* literal) {
  if (literal == nullptr) return;
  if (w.dialect().Has(Feature::kQuotedSettings)) return w.Put(before, *literal);
  w.Put(before);
  const std::string_view text = literal->text();
  const bool is_plain = !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return IsAsciiLetter(c) || IsAsciiDigit(c) || c == '_' || c == '.' || c == ':';
  });
  if (is_plain) return w.Put(text);
  WriteQuoted(w, text, w.dialect().Has(Feature::kBackquotedIdentifiers) ? '`' : '"');
}

}  // namespace

void Write(SqlWriter& w, const SqlSetOption& node) {
  w.Put("SET");
  WriteSettingText(w, " ", node.key());
  WriteSettingText(w, " = ", node.value());
}

}  // namespace aragonite

#include <utility>

#include "ast/sql_writer.h"

namespace aragonite {
namespace {

// Where strings keep their escapes as written, no escape can hide a quote: it gets a piece of its
// own.
void WriteVerbatim(SqlWriter& w, std::string_view text) {
  for (size_t quote = text.find('\''); quote != text.npos; quote = text.find('\'')) {
    if (quote > 0) w.Put("r'", text.substr(0, quote), "' ");
    w.Put("\"'\" ");
    text.remove_prefix(quote + 1);
  }
  w.Put(text.find('\\') == text.npos ? "'" : "r'", text, '\'');
}

void WriteString(SqlWriter& w, std::string_view text) {
  if (!w.dialect().Has(Feature::kBackslashEscapes)) return WriteQuoted(w, text, '\'');
  if (w.dialect().Has(Feature::kVerbatimStrings)) return WriteVerbatim(w, text);
  w.Put('\'');
  char previous = 0;
  for (const char c : text) {
    // Written together, these would start a variable.
    if (std::exchange(previous, c) == '$' && c == '{' &&
        w.dialect().Has(Feature::kSettingsAreVariables) && !w.for_display())
      w.Put('\\');
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\'' || c == '\\') {
      w.Put('\\', c);
    } else if (c == '\n' || c == '\r' || c == '\t') {
      w.Put('\\', c == '\n' ? 'n' : (c == '\r' ? 'r' : 't'));
    } else if (byte < 0x20 || byte == 0x7F) {
      constexpr std::string_view kHex = "0123456789abcdef";
      w.Put("\\u00", kHex[byte >> 4], kHex[byte & 15]);
    } else {
      w.Put(c);
    }
  }
  w.Put('\'');
}

}  // namespace

void Write(SqlWriter& w, const SqlLiteral& node) {
  switch (node.literal_kind()) {
    case LiteralKind::kNull:
      return w.Put("NULL");
    case LiteralKind::kTrue:
      return w.Put("TRUE");
    case LiteralKind::kFalse:
      return w.Put("FALSE");
    case LiteralKind::kNumber:
      return w.Put(node.text());
    case LiteralKind::kBinary:
      w.Put('X');
      [[fallthrough]];
    case LiteralKind::kString:
      return WriteString(w, node.text());
  }
}

void Write(SqlWriter& w, const SqlTypedLiteral& node) { w.Put(node.type(), ' ', node.value()); }

void Write(SqlWriter& w, const SqlInterval& node) {
  w.Put("INTERVAL");
  for (const SqlIntervalPart* part : node.parts()) w.Put(' ', *part);
}

void Write(SqlWriter& w, const SqlIntervalPart& node) {
  w.Put(node.negative() ? "-" : "", node.value(), ' ', Spelling(node.unit()));
  if (node.to_unit() != TimeUnit::kNone) w.Put(" TO ", Spelling(node.to_unit()));
}

}  // namespace aragonite

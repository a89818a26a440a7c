#include "ast/sql_writer.h"

namespace aragonite {
namespace {

void WriteString(SqlWriter& w, std::string_view text) {
  if (!w.dialect().Has(Feature::kBackslashEscapes)) return WriteQuoted(w, text, '\'');
  w.Put('\'');
  for (const char c : text) {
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

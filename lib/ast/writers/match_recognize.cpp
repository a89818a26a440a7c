#include "ast/writers/query_writing.h"

namespace aragonite {
namespace {

// Loosest first.
enum class PatternLevel : uint8_t { kAlternatives, kSequence, kRepeat, kPrimary };

PatternLevel LevelOf(const SqlNode& pattern) {
  if (pattern.Is<SqlPatternAlternatives>()) return PatternLevel::kAlternatives;
  if (pattern.Is<SqlPatternSequence>()) return PatternLevel::kSequence;
  return pattern.Is<SqlPatternRepeat>() ? PatternLevel::kRepeat : PatternLevel::kPrimary;
}

void WritePart(SqlWriter& w, const SqlNode& whole, const SqlNode& part) {
  LevelOf(part) > LevelOf(whole) ? w.Put(part) : w.Put('(', part, ')');
}

void WriteParts(SqlWriter& w, const SqlNode& whole, SqlListView<SqlNode> parts,
                std::string_view separator) {
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) w.Put(separator);
    WritePart(w, whole, *parts[i]);
  }
}

void WriteQuantifier(SqlWriter& w, std::string_view min, const SqlLiteral* max) {
  if (max == nullptr) {
    if (min == "0" || min == "1") return w.Put(min == "0" ? '*' : '+');
    return w.Put('{', min, ",}");
  }
  if (min == "0" && max->text() == "1") return w.Put('?');
  min == max->text() ? w.Put('{', min, '}') : w.Put('{', min, ',', *max, '}');
}

void WriteClauses(SqlWriter& w, const SqlMatchRecognize& node) {
  w.PutClause("PARTITION BY", node.partition_by().node());
  w.PutClause("ORDER BY", node.order_by().node());
  if (!node.measures().empty()) {
    w.Put(NewLine(), "MEASURES");
    WriteItems(w, SqlListView<SqlNode>(node.measures().node()));
  }
  if (node.rows() != RowsPerMatch::kDefault) w.Put(NewLine(), Spelling(node.rows()));
  if (node.skip() != MatchSkip::kDefault) {
    w.Put(NewLine(), "AFTER MATCH SKIP ", Spelling(node.skip()));
    w.PutIf(" ", node.skip_to());
  }
  w.Put(NewLine(), node.at_start() ? "PATTERN (^ " : "PATTERN (", node.pattern(),
        node.at_end() ? " $)" : ")");
  w.PutIf(" WITHIN ", node.within());
  w.PutClause("SUBSET", node.subsets().node());
  w.Put(NewLine(), "DEFINE");
  w.Indented([&] {
    for (size_t i = 0; i < node.definitions().size(); ++i) {
      const SqlAlias& definition = *node.definitions()[i];
      w.Put(i > 0 ? "," : "", NewLine(), definition.name(), " AS ", definition.expression());
    }
  });
}

}  // namespace

void Write(SqlWriter& w, const SqlMatchRecognize& node) {
  w.Put(node.input(), " MATCH_RECOGNIZE (");
  w.Indented([&] { WriteClauses(w, node); });
  w.Put(NewLine(), ')');
}

void Write(SqlWriter& w, const SqlPatternSubset& node) {
  w.Put(node.name(), " = (", node.variables(), ')');
}

void Write(SqlWriter& w, const SqlPatternAlternatives& node) {
  WriteParts(w, node, node.patterns(), " | ");
}

void Write(SqlWriter& w, const SqlPatternSequence& node) {
  WriteParts(w, node, node.patterns(), " ");
}

void Write(SqlWriter& w, const SqlPatternRepeat& node) {
  WritePart(w, node, node.pattern());
  WriteQuantifier(w, node.min().text(), node.max());
  if (node.reluctant()) w.Put('?');
}

void Write(SqlWriter& w, const SqlPatternExclusion& node) { w.Put("{- ", node.pattern(), " -}"); }

void Write(SqlWriter& w, const SqlPatternPermutation& node) {
  w.Put("PERMUTE(", node.patterns(), ')');
}

}  // namespace aragonite

#include "ast/sql_writer.h"

namespace aragonite {
namespace {

// Each operand of its outermost AND or OR has a line.
void WriteCondition(SqlWriter& w, std::string_view keyword, const SqlNode* condition) {
  if (condition == nullptr || !condition->Is<SqlLogical>()) return w.PutClause(keyword, condition);
  const auto& chain = condition->As<SqlLogical>();
  const Precedence loosest = Tighter(PrecedenceOf(chain));
  w.Put(NewLine(), keyword, ' ', Operand{*chain.operands()[0], loosest});
  w.Indented([&] {
    for (const SqlNode* operand : chain.operands().nodes().subspan(1)) {
      w.Put(NewLine(), Spelling(chain.op()), ' ', Operand{*operand, loosest});
    }
  });
}

}  // namespace

void Write(SqlWriter& w, const SqlSelect& node) {
  w.Put(node.distinct() ? "SELECT DISTINCT" : "SELECT");
  if (node.items().size() == 1) {
    w.Put(' ', node.items());
  } else {
    w.Indented([&] {
      for (size_t i = 0; i < node.items().size(); ++i) {
        w.Put(i > 0 ? "," : "", NewLine(), *node.items()[i]);
      }
    });
  }
  w.PutClause("FROM", node.from());
  WriteCondition(w, "WHERE", node.where());
  if (node.group_by() != nullptr) w.Put(NewLine(), *node.group_by());
  WriteCondition(w, "HAVING", node.having());
  w.PutClause("WINDOW", node.windows().node());
}

void Write(SqlWriter& w, const SqlGroupBy& node) {
  w.Put("GROUP BY ");
  node.items().size() == 1 ? WriteExpressionOrAll(w, *node.items()[0]) : w.Put(node.items());
  if (node.suffix() == GroupingWord::kSets) {
    w.Put(" GROUPING SETS (", node.sets(), ')');
  } else if (node.suffix() != GroupingWord::kNone) {
    w.Put(" WITH ", Spelling(node.suffix()));
  }
}

void Write(SqlWriter& w, const SqlGrouping& node) {
  w.Put(Spelling(node.word()), node.word() == GroupingWord::kNone ? "(" : " (", node.items(), ')');
}

}  // namespace aragonite

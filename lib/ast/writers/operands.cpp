#include "ast/sql_writer.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlStar& node) {
  w.PutIf("", node.qualifier(), ".");
  w.Put('*');
  w.PutIf(" EXCEPT (", node.excluded(), ")");
}

void Write(SqlWriter& w, const SqlScalarSubquery& node) { w.Put(Subquery{node.query()}); }

void Write(SqlWriter& w, const SqlCase& node) {
  const bool is_long = node.whens().size() > 1;
  const auto separate = [&] { is_long ? w.Put(NewLine()) : w.Put(' '); };
  w.Put("CASE");
  w.PutIf(" ", node.operand());
  w.Indented([&] {
    for (const SqlWhen* when : node.whens()) {
      separate();
      w.Put(*when);
    }
    if (node.otherwise() != nullptr) separate();
    w.PutIf("ELSE ", node.otherwise());
  });
  separate();
  w.Put("END");
}

void Write(SqlWriter& w, const SqlWhen& node) {
  w.Put("WHEN ", node.condition(), " THEN ", node.result());
}

void Write(SqlWriter& w, const SqlAlternatives& node) { w.Put(node.values()); }

void Write(SqlWriter& w, const SqlParameter& node) {
  node.name() == nullptr ? w.Put('?') : w.Put(':', *node.name());
}

void Write(SqlWriter& w, const SqlDefaultValue& /*node*/) { w.Put("DEFAULT"); }

void Write(SqlWriter& w, const SqlSequenceValue& node) {
  w.Put(node.is_next() ? "NEXT" : "CURRENT", " VALUE FOR ", node.sequence());
}

void Write(SqlWriter& w, const SqlMatchValue& node) {
  w.Put(node.is_final() ? "FINAL " : "RUNNING ", node.operand());
}

void Write(SqlWriter& w, const SqlLambda& node) {
  const bool is_list = node.parameters().size() > 1;
  w.Put(is_list ? "(" : "", node.parameters(), is_list ? ") -> " : " -> ", node.body());
}

void Write(SqlWriter& w, const SqlRow& node) {
  w.Put(node.has_keyword() ? "ROW(" : "(", node.values(), ')');
}

void Write(SqlWriter& w, const SqlCollection& node) {
  w.Put(Spelling(node.word()), '[', node.values(), ']');
}

void Write(SqlWriter& w, const SqlCollectedQuery& node) {
  w.Put(Spelling(node.word()), Subquery{node.query()});
}

void Write(SqlWriter& w, const SqlCollate& node) {
  w.Put(Operand{node.operand(), Precedence::kOperand}, " COLLATE ", node.collation());
}

void Write(SqlWriter& w, const SqlVariantPath& node) {
  w.Put(Operand{node.operand(), Precedence::kOperand}, ':');
  for (const SqlNode* step : node.steps()) {
    if (step->Is<SqlLiteral>()) {
      w.Put('[', *step, ']');
    } else {
      w.Put(step == node.steps()[0] ? "" : ".", *step);
    }
  }
}

void Write(SqlWriter& w, const SqlSubscript& node) {
  w.Put(Operand{node.operand(), Precedence::kOperand}, '[',
        Operand{node.index(), Precedence::kComparison}, ']');
}

void Write(SqlWriter& w, const SqlFieldAccess& node) {
  // `1.a` would be a name.
  if (node.operand().Is<SqlLiteral>()) return w.Put('(', node.operand(), ").", node.field());
  w.Put(Operand{node.operand(), Precedence::kOperand}, '.', node.field());
}

}  // namespace aragonite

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

void Write(SqlWriter& w, const SqlRow& node) { w.Put('(', node.values(), ')'); }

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

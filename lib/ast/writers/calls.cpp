#include "aragonite/base/name.h"
#include "ast/sql_writer.h"
#include "dialect/keywords.h"

namespace aragonite {
namespace {

// What stands between keywords: it must not take an IN or a comparison for its own.
Operand Arithmetic(const SqlNode& node) { return {node, Precedence::kBitOr}; }

// What is no column, such as a unit, may be a reserved word, and gets quotes only if it had them.
void WriteAsWritten(SqlWriter& w, const SqlIdentifier& word) {
  word.parts()[0].quoted ? w.Put(word) : w.Put(word.name());
}

// Standard SQL has no commas in POSITION and OVERLAY. Returns whether `node` is one of them.
bool WriteWithKeywords(SqlWriter& w, const SqlCall& node) {
  const auto* name = node.name().TryAs<SqlIdentifier>();
  if (name == nullptr || name->parts().size() > 1 || name->parts()[0].quoted) return false;
  const SqlListView<SqlNode> arguments = node.arguments();
  if (EqualsIgnoringCase(name->name(), "position") && arguments.size() >= 2) {
    w.Put(name->name(), '(', Arithmetic(*arguments[0]), " IN ", Arithmetic(*arguments[1]));
    if (arguments.size() > 2) w.Put(" FROM ", Arithmetic(*arguments[2]));
  } else if (EqualsIgnoringCase(name->name(), "overlay") && arguments.size() >= 3) {
    w.Put(name->name(), '(', *arguments[0], " PLACING ", *arguments[1], " FROM ", *arguments[2]);
    if (arguments.size() > 3) w.Put(" FOR ", *arguments[3]);
  } else {
    return false;
  }
  w.Put(')');
  return true;
}

Keyword KeywordOf(const SqlNode& node) {
  const auto* name = node.TryAs<SqlIdentifier>();
  const bool is_word = name != nullptr && name->parts().size() == 1 && !name->parts()[0].quoted;
  return is_word ? FindKeyword(name->name()) : Keyword::kNotAKeyword;
}

// Whether the first argument would read as the unit of a TimeArithmetic, as in date_add(day, 1, d).
bool LooksLikeTimeArithmetic(const SqlCall& node) {
  if (node.arguments().size() != 3 || node.distinct()) return false;
  switch (KeywordOf(node.name())) {
    case Keyword::kTimestampadd:
    case Keyword::kTimestampdiff:
    case Keyword::kDateadd:
    case Keyword::kDateAdd:
    case Keyword::kDatediff:
    case Keyword::kDateDiff:
    case Keyword::kTimediff:
      return node.arguments()[0]->Is<SqlLiteral>() ||
             KeywordOf(*node.arguments()[0]) != Keyword::kNotAKeyword;
    default:
      return false;
  }
}

}  // namespace

void Write(SqlWriter& w, const SqlCall& node) {
  if (w.dialect().Has(Feature::kStandardCalls) && WriteWithKeywords(w, node)) return;
  const bool nulls_last = w.dialect().Has(Feature::kNullTreatmentLast);
  const bool nulls_inside =
      !nulls_last && !node.arguments().empty() && KeywordOf(node.name()) == Keyword::kArrayAgg;
  WriteFunctionName(w, node.name());
  const SqlListView<SqlNode> arguments = node.arguments();
  if (w.dialect().Has(Feature::kTimeArithmeticSynonyms) && LooksLikeTimeArithmetic(node)) {
    w.Put("((", *arguments[0], "), ", *arguments[1], ", ", *arguments[2]);
  } else {
    w.Put('(', node.distinct() ? "DISTINCT " : "", arguments);
  }
  if (nulls_inside) w.PutWord(Spelling(node.nulls()));
  w.PutIf(" ORDER BY ", node.order_by());
  w.Put(')');
  if (!nulls_last && !nulls_inside) w.PutWord(Spelling(node.nulls()));
  w.PutIf(" WITHIN GROUP (ORDER BY ", node.within_group(), ")");
  w.PutIf(" FILTER (WHERE ", node.filter(), ")");
  if (nulls_last) w.PutWord(Spelling(node.nulls()));
  w.PutIf(" OVER ", node.over());
}

void Write(SqlWriter& w, const SqlNamedArgument& node) { w.Put(node.name(), " => ", node.value()); }

void Write(SqlWriter& w, const SqlTableArgument& node) {
  const bool is_bare = w.dialect().Has(Feature::kBareTableArguments);
  if (const auto* table = node.input().TryAs<SqlTableQuery>()) {
    w.Put(is_bare ? "TABLE " : "TABLE(", table->name(), is_bare ? "" : ")");
  } else if (node.input().Is<SqlCall>()) {
    w.Put("TABLE(", node.input(), ')');
  } else {
    w.Put(is_bare ? "" : "TABLE", Subquery{node.input()});
  }
  if (node.single_partition()) w.Put(" WITH SINGLE PARTITION");
  w.PutIf(" PARTITION BY (", node.partition_by(), ")");
  w.PutIf(" ORDER BY (", node.order_by(), ")");
}

void Write(SqlWriter& w, const SqlDescriptor& node) { w.Put("DESCRIPTOR(", node.columns(), ')'); }

void Write(SqlWriter& w, const SqlModelArgument& node) { w.Put("MODEL ", node.name()); }

void Write(SqlWriter& w, const SqlCast& node) {
  w.Put(node.is_try() ? "TRY_CAST(" : "CAST(", node.operand(), " AS ", node.type());
  w.PutIf(" FORMAT ", node.format());
  w.Put(')');
}

void Write(SqlWriter& w, const SqlExtract& node) {
  w.Put("EXTRACT(");
  WriteAsWritten(w, node.field());
  w.Put(" FROM ", Arithmetic(node.source()), ')');
}

void Write(SqlWriter& w, const SqlTrim& node) {
  w.Put("TRIM(", Spelling(node.side()));
  if (node.characters() != nullptr) w.Put(' ', Arithmetic(*node.characters()));
  w.Put(" FROM ", Arithmetic(node.source()), ')');
}

void Write(SqlWriter& w, const SqlTimeRounding& node) {
  w.Put(node.is_ceiling() ? "CEIL(" : "FLOOR(", node.operand(), " TO ");
  WriteAsWritten(w, node.unit());
  w.Put(')');
}

void Write(SqlWriter& w, const SqlTimeArithmetic& node) {
  w.Put(node.name().name(), '(');
  WriteAsWritten(w, node.unit());
  w.Put(", ", node.left(), ", ", node.right(), ')');
}

void Write(SqlWriter& w, const SqlTranscode& node) {
  w.Put("CONVERT(", node.operand(), node.source() == nullptr ? " USING " : ", ");
  w.PutIf("", node.source(), ", ");
  w.Put(node.target(), ')');
}

void Write(SqlWriter& w, const SqlJdbcCall& node) {
  w.Put("{fn ");
  WriteAsWritten(w, node.name());
  w.Put('(', node.arguments(), ")}");
}

}  // namespace aragonite

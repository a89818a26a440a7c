// The names of columns that have no alias. Spark prints the expression, without qualifiers, quotes
// and implicit casts.

#include "base/ascii.h"
#include "base/concat.h"
#include "base/stack_guard.h"
#include "types/value_text.h"
#include "validator/call.h"
#include "validator/expression.h"

namespace aragonite {
namespace {

class SparkNameWriter {
 public:
  explicit SparkNameWriter(Validator& cx) : cx_(cx) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  void Write(const SqlNode& node) {
    CheckStack(node.span());
    switch (node.kind()) {
      case SqlKind::kIdentifier:
        return Put(node.As<SqlIdentifier>().name());
      case SqlKind::kLiteral:
      case SqlKind::kTypedLiteral:
      case SqlKind::kInterval:
        return WriteLiteral(cx_.Resolved(node)->As<RexLiteral>());
      case SqlKind::kUnary:
        return Put("(", Spelling(node.As<SqlUnary>().op()), " ", node.As<SqlUnary>().operand(),
                   ")");
      case SqlKind::kBinary:
        return WriteBinary(node.As<SqlBinary>());
      case SqlKind::kLogical:
        return WriteLogical(node.As<SqlLogical>());
      case SqlKind::kIs: {
        const auto& is = node.As<SqlIs>();
        return Put("(", is.operand(), is.negated() ? " IS NOT " : " IS ", Spelling(is.test()), ")");
      }
      case SqlKind::kBetween: {
        const auto& between = node.As<SqlBetween>();
        return PutNegated(between.negated(), "between(", between.operand(), ", ", between.low(),
                          ", ", between.high(), ")");
      }
      case SqlKind::kInList: {
        const auto& in = node.As<SqlInList>();
        return PutNegated(in.negated(), "(", in.operand(), " IN (", in.values(), "))");
      }
      case SqlKind::kInQuery:
        return PutNegated(node.As<SqlInQuery>().negated(), "(", node.As<SqlInQuery>().operand(),
                          " IN (listquery()))");
      case SqlKind::kLike: {
        const auto& like = node.As<SqlLike>();
        return PutNegated(like.negated(), like.operand(), " ", Spelling(like.op()), " ",
                          like.pattern());
      }
      case SqlKind::kCase:
        return WriteCase(node.As<SqlCase>());
      case SqlKind::kCast: {
        const auto& cast = node.As<SqlCast>();
        return Put(cast.is_try() ? "TRY_CAST(" : "CAST(", cast.operand(), " AS ",
                   FormatType(cx_.Resolved(node)->type(), TypeSpelling::kSql), ")");
      }
      case SqlKind::kExtract:
        return Put("extract(", node.As<SqlExtract>().field(), " FROM ",
                   node.As<SqlExtract>().source(), ")");
      case SqlKind::kFieldAccess:
        return Put(node.As<SqlFieldAccess>().operand(), ".", node.As<SqlFieldAccess>().field());
      case SqlKind::kCall:
        return WriteCall(node.As<SqlCall>());
      case SqlKind::kStar:
        return Put("1");
      default:
        return Put(AsciiLower(KindName(node.kind())), "()");
    }
  }

 private:
  void PutOne(std::string_view text) { text_ += text; }
  void PutOne(const SqlNode& node) { Write(node); }
  void PutOne(SqlListView<SqlNode> list) {
    Separator comma(", ");
    for (const SqlNode* node : list) Put(comma(), *node);
  }

  template <typename... Pieces>
  void Put(const Pieces&... pieces) {
    (PutOne(pieces), ...);
  }
  template <typename... Pieces>
  void PutNegated(bool negated, const Pieces&... pieces) {
    Put(negated ? "(NOT " : "", pieces..., negated ? ")" : "");
  }

  void WriteLiteral(const RexLiteral& literal) {
    const DataType type = literal.type();
    const bool bare = type.is_numeric() || type.is_string();
    Put((bare ? FormatValue : FormatLiteral)(literal.value(), type, cx_.settings.zone));
  }

  void WriteBinary(const SqlBinary& node) {
    switch (node.op()) {
      case BinaryOperator::kConcat:
        return Put("concat(", node.left(), ", ", node.right(), ")");
      case BinaryOperator::kNotEqual:
        return PutNegated(true, "(", node.left(), " = ", node.right(), ")");
      case BinaryOperator::kIsDistinctFrom:
      case BinaryOperator::kIsNotDistinctFrom:
        return PutNegated(node.op() == BinaryOperator::kIsDistinctFrom, "(", node.left(), " <=> ",
                          node.right(), ")");
      default:
        return Put("(", node.left(), " ", AsciiLower(Spelling(node.op())), " ", node.right(), ")");
    }
  }

  void WriteLogical(const SqlLogical& node) {
    const std::span<const SqlNode* const> operands = node.operands().nodes();
    Put(std::string(operands.size() - 1, '('), *operands[0]);
    for (const SqlNode* operand : operands.subspan(1))
      Put(" ", Spelling(node.op()), " ", *operand, ")");
  }

  void WriteCase(const SqlCase& node) {
    Put("CASE");
    for (const SqlWhen* when : node.whens()) {
      if (node.operand() != nullptr) {
        Put(" WHEN (", *node.operand(), " = ", when->condition(), ")");
      } else {
        Put(" WHEN ", when->condition());
      }
      Put(" THEN ", when->result());
    }
    if (node.otherwise() != nullptr) Put(" ELSE ", *node.otherwise());
    Put(" END");
  }

  void WriteCall(const SqlCall& call) {
    Put(AsciiLower(NameOf(call)), call.distinct() ? "(DISTINCT " : "(", call.arguments());
    // The defaults of arguments that were left out show too.
    if (const auto* resolved = cx_.Resolved(call)->TryAs<RexCall>()) {
      for (size_t i = call.arguments().size(); i < resolved->operands().size(); ++i) {
        const auto* literal = resolved->operand(i)->TryAs<RexLiteral>();
        if (literal == nullptr) break;
        Put(i > 0 ? ", " : "");
        WriteLiteral(*literal);
      }
    }
    Put(")");
    if (call.filter() != nullptr) Put(" FILTER (WHERE ", *call.filter(), ")");
  }

  Validator& cx_;
  std::string text_;
};

}  // namespace

std::string_view NameOfColumn(Validator& cx, const SqlNode& expression, size_t position) {
  if (const auto* name = expression.TryAs<SqlIdentifier>()) return name->name();
  if (const auto* access = expression.TryAs<SqlFieldAccess>()) return access->field().name();
  switch (cx.dialect.column_naming) {
    case ColumnNaming::kUnderscoreC:
      return cx.arena.Copy(Concat("_c", position));
    case ColumnNaming::kExprDollar:
      return cx.arena.Copy(Concat("EXPR$", position));
    case ColumnNaming::kExpressionText:
      break;
  }
  // The cast of a column keeps the column's name.
  const SqlNode* uncast = &expression;
  while (uncast->Is<SqlCast>()) uncast = &uncast->As<SqlCast>().operand();
  if (const auto* name = uncast->TryAs<SqlIdentifier>()) return name->name();
  SparkNameWriter writer(cx);
  writer.Write(expression);
  return cx.arena.Copy(writer.text());
}

}  // namespace aragonite

// Spark's names for all expressions but calls.

#include <algorithm>
#include <optional>

#include "base/ascii.h"
#include "base/stack_guard.h"
#include "rex/rex_text.h"
#include "types/value_text.h"
#include "validator/names.h"
#include "validator/select_block.h"
#include "validator/spark_name_writer.h"
#include "validator/variable.h"

namespace aragonite {
namespace {

// CASE repeats its subject for each WHEN, so a name can be exponentially longer than its text.
constexpr size_t kMaxNameBytes = size_t{1} << 20;

const RexNode* WithoutCasts(const RexNode* value) {
  while (value->op() == Op::kCast) value = value->operand(0);
  return value;
}

// Java writes a decimal with an exponent if more than five zeros follow its point: 1.2E-7.
std::string AsJavaDecimal(std::string plain) {
  const size_t point = plain.find("0.000000");
  if (point != (plain.starts_with('-') ? 1 : 0)) return plain;
  const size_t first = std::min(plain.find_first_not_of('0', point + 2), plain.size() - 1);
  const size_t exponent = first - point - 1;
  if (exponent <= 6) return plain;
  const std::string_view text = plain;
  return Concat(text.substr(0, point), text.substr(first, 1), first + 1 < text.size() ? "." : "",
                text.substr(first + 1), "E-", exponent);
}

// Spark compares an integer with a decimal literal by rounding the literal: i > 1.5 is i > 1.
std::optional<int64_t> RoundedBound(const RexNode* bound, DataType other, bool rounds_up) {
  const auto* literal = bound != nullptr ? bound->TryAs<RexLiteral>() : nullptr;
  if (literal == nullptr || literal->value().tag() != Value::Tag::kDecimal ||
      !other.is_integral()) {
    return std::nullopt;
  }
  Int128 unit = 1;
  for (int i = 0; i < literal->type().scale(); ++i) unit *= 10;
  const Int128 rest = literal->value().as_decimal() % unit;
  Int128 whole = literal->value().as_decimal() / unit;
  if (rest != 0 && (rest > 0) == rounds_up) whole += rounds_up ? 1 : -1;
  if (whole < INT64_MIN || whole > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(whole);
}

const Binding* OuterBindingOf(const Scope& scope, const RexColumn* column) {
  for (const Scope* outer = scope.parent; outer != nullptr; outer = outer->parent) {
    for (const Binding& binding : outer->bindings) {
      const auto columns = binding.source->columns;
      if (std::find(columns.begin(), columns.end(), column) != columns.end()) return &binding;
    }
  }
  return nullptr;
}

bool IsLateralAlias(const SelectBlock& block, const RexColumn* column) {
  for (const GeneratorCall& generator : block.generators) {
    const ColumnList generated = generator.columns;
    if (std::find(generated.begin(), generated.end(), column) != generated.end()) return false;
  }
  return block.listed_columns.Contains(column->id()) && !block.input_columns.Contains(column->id());
}

}  // namespace

std::string_view NameOfVariantPath(const SqlVariantPath& path) {
  const std::span<const SqlNode* const> steps = path.steps().nodes();
  for (size_t i = steps.size(); i-- > 0;) {
    if (const auto* field = steps[i]->TryAs<SqlIdentifier>()) {
      return field->name().substr(field->name().rfind('.') + 1);
    }
    const auto& key = steps[i]->As<SqlLiteral>();
    if (key.literal_kind() == LiteralKind::kString) return key.text();
  }
  return {};
}

void SparkNameWriter::Write(const SqlNode& node) {
  if (text_.size() > kMaxNameBytes) return;
  CheckStack(node.span());
  switch (node.kind()) {
    case SqlKind::kIdentifier:
      return WriteName(node.As<SqlIdentifier>());
    case SqlKind::kUnary: {
      const auto& unary = node.As<SqlUnary>();
      if (unary.op() == UnaryOperator::kBitNot) return Put("~", unary.operand());
      return Put("(", Spelling(unary.op()), " ", unary.operand(), ")");
    }
    case SqlKind::kBinary:
      return WriteBinary(node.As<SqlBinary>());
    case SqlKind::kLogical:
      return WriteBalanced(node.As<SqlLogical>().operands().nodes(),
                           Spelling(node.As<SqlLogical>().op()));
    case SqlKind::kIs:
      return WriteIs(node.As<SqlIs>());
    case SqlKind::kBetween: {
      const auto& between = node.As<SqlBetween>();
      return PutNegated(between.negated(), "between(", between.operand(), ", ", between.low(), ", ",
                        between.high(), ")");
    }
    case SqlKind::kInList: {
      const auto& in = node.As<SqlInList>();
      Put(in.negated() ? "(NOT (" : "(", in.operand(), " IN (");
      Separator comma(", ");
      for (const SqlNode* value : in.values()) {
        if (!value->Is<SqlStar>() || scope_ == nullptr) {
          Put(comma(), *value);
          continue;
        }
        for (const StarColumn& column : ExpandStar(cx_, *scope_, value->As<SqlStar>())) {
          Put(comma(), column.name.text());
        }
      }
      return Put(in.negated() ? ")))" : "))");
    }
    case SqlKind::kInQuery: {
      const auto& in = node.As<SqlInQuery>();
      Put(in.negated() ? "(NOT (" : "(");
      if (const auto* row = in.operand().TryAs<SqlRow>()) {
        WriteRow(*row, "'");
      } else {
        Write(in.operand());
      }
      WriteSubquery(" IN (listquery", node, in.query());
      return Put(in.negated() ? ")))" : "))");
    }
    case SqlKind::kExists:
      return WriteSubquery("exists", node, node.As<SqlExists>().query());
    case SqlKind::kScalarSubquery:
      return WriteSubquery("scalarsubquery", node, node.As<SqlScalarSubquery>().query());
    case SqlKind::kLike: {
      const auto& like = node.As<SqlLike>();
      return WriteLike(like.operand(), like.negated(), like.op(), like.pattern(), like.escape());
    }
    case SqlKind::kQuantifiedLike:
      return WriteQuantifiedLike(node.As<SqlQuantifiedLike>());
    case SqlKind::kCase:
      return WriteCase(node.As<SqlCase>());
    case SqlKind::kCast:
      return WriteCast(node.As<SqlCast>());
    case SqlKind::kCollate:
      return Put("collate(", node.As<SqlCollate>().operand(), ", ",
                 node.As<SqlCollate>().collation().name(), ")");
    case SqlKind::kRow:
      return WriteRow(node.As<SqlRow>(), "");
    case SqlKind::kAlias:
      return Put(node.As<SqlAlias>().expression(), " AS ", node.As<SqlAlias>().name().name());
    case SqlKind::kFieldAccess: {
      const auto& access = node.As<SqlFieldAccess>();
      Write(access.operand());
      return WriteField(TypeOf(access.operand()), access.field().name());
    }
    case SqlKind::kSubscript: {
      const auto& subscript = node.As<SqlSubscript>();
      const DataType type = TypeOf(subscript.operand());
      const bool is_field =
          type.Is(TypeKind::kStruct) ||
          (type.Is(TypeKind::kArray) && type.element().Is(TypeKind::kStruct) &&
           subscript.index().Is<SqlLiteral>() && TypeOf(subscript.index()).is_string());
      return Put(subscript.operand(), is_field ? "." : "[", subscript.index(), is_field ? "" : "]");
    }
    case SqlKind::kVariantPath:
      return WriteVariantPath(node.As<SqlVariantPath>());
    case SqlKind::kCall:
      return WriteCall(node.As<SqlCall>());
    case SqlKind::kExtract:
      return Put("extract(", node.As<SqlExtract>().field().name(), " FROM ",
                 node.As<SqlExtract>().source(), ")");
    case SqlKind::kTrim:
      return WriteTrim(node.As<SqlTrim>());
    case SqlKind::kTimeArithmetic: {
      const auto& call = node.As<SqlTimeArithmetic>();
      return Put(call.is_difference() ? "timestampdiff(" : "timestampadd(", call.unit().name(),
                 ", ", call.left(), ", ", call.right(), ")");
    }
    case SqlKind::kNamedArgument:
      return Write(node.As<SqlNamedArgument>().value());
    default:
      break;
  }
  if (const RexNode* value = cx_.Resolved(node)) return Put(*value);
  if (const auto* literal = node.TryAs<SqlLiteral>()) return Put(literal->text());
  Put(AsciiLower(KindName(node.kind())), "()");
}

DataType SparkNameWriter::TypeOf(const SqlNode& node) const {
  const RexNode* value = cx_.Resolved(node);
  return value != nullptr ? value->type() : DataType();
}

void SparkNameWriter::PutOne(SqlListView<SqlNode> list) {
  Separator comma(", ");
  for (const SqlNode* node : list) Put(comma(), *node);
}

// For what has no text of its own: a default, a star's column, a parameter's value.
void SparkNameWriter::PutOne(const RexNode& value) {
  CheckStack();
  const RexNode* plain = WithoutCasts(&value);
  if (const auto* literal = plain->TryAs<RexLiteral>()) return WriteLiteral(*literal);
  if (const auto* column = plain->TryAs<RexColumn>()) return Put(column->name());
  if (plain->op() != Op::kGetField) return Put(FormatRex(plain, cx_.settings.zone));
  const auto position = static_cast<size_t>(plain->operand(1)->As<RexLiteral>().value().as_int());
  Put(*plain->operand(0), ".", plain->operand(0)->type().fields()[position].name.text());
}

void SparkNameWriter::WriteLiteral(const RexLiteral& literal) {
  const DataType type = literal.type();
  const bool bare = type.is_numeric() || type.is_string() || literal.value().is_null();
  std::string text = (bare ? FormatValue : FormatLiteral)(literal.value(), type, cx_.settings.zone);
  Put(type.Is(TypeKind::kDecimal) ? AsJavaDecimal(std::move(text)) : text);
}

void SparkNameWriter::WriteName(const SqlIdentifier& name) {
  if (const BoundArguments* const* call = cx_.calls.Find(&name)) {
    return WriteForm((*call)->function->name(), 0, **call, false);
  }
  const RexNode* value = cx_.Resolved(name);
  if (value == nullptr) return Put(name.name());
  if (value->columns().empty()) {
    if (const std::string shown = SparkNameOfVariable(cx_, name); !shown.empty()) return Put(shown);
  }

  // Each part after the column's is one call that extracts a field.
  const std::span<const SqlNamePart> parts = name.parts();
  ArenaVector<DataType> containers(cx_.arena);
  while (containers.size() + 1 < parts.size() && value->Is<RexCall>() &&
         !value->operands().empty()) {
    value = WithoutCasts(value->operand(0));
    containers.push_back(value->type());
  }
  const size_t first_field = parts.size() - containers.size();
  const std::string_view written = parts[first_field - 1].text;
  const auto* column = value->TryAs<RexColumn>();
  const bool is_foreign = column != nullptr && scope_ != nullptr && scope_->block != nullptr &&
                          !scope_->block->input_columns.Contains(column->id());
  const Binding* outer = is_foreign ? OuterBindingOf(*scope_, column) : nullptr;
  if (outer != nullptr) {
    const std::string qualifier = outer->qualifier.Format();
    Put("outer(", qualifier, qualifier.empty() ? "" : ".", written, ")");
  } else if (column != nullptr && column->name() == "grouping_id" &&
             EqualsIgnoringCase(written, "grouping__id")) {
    Put("grouping_id()");
  } else if (is_foreign && IsLateralAlias(*scope_->block, column)) {
    return Put("lateralAliasReference(", name.name(), ")");
  } else {
    Put(value->Is<RexVariable>() ? "namedlambdavariable()" : written);
  }
  for (size_t i = first_field; i < parts.size(); ++i) {
    WriteField(containers[parts.size() - 1 - i], parts[i].text);
  }
  if (outer != nullptr && !containers.empty()) Put(" AS ", name.name());
}

void SparkNameWriter::WriteField(DataType container, std::string_view field) {
  const bool is_key = container.Is(TypeKind::kMap);
  Put(is_key ? "[" : ".", field, is_key ? "]" : "");
}

void SparkNameWriter::WriteBinary(const SqlBinary& node) {
  const SqlNode& left = node.left();
  const SqlNode& right = node.right();
  const BinaryOperator op = node.op();
  switch (op) {
    case BinaryOperator::kConcat:
      return Put("concat(", left, ", ", right, ")");
    case BinaryOperator::kNotEqual:
      return PutNegated(true, "(", left, " = ", right, ")");
    case BinaryOperator::kIsDistinctFrom:
    case BinaryOperator::kIsNotDistinctFrom:
      return PutNegated(op == BinaryOperator::kIsDistinctFrom, "(", left, " <=> ", right, ")");
    case BinaryOperator::kLess:
    case BinaryOperator::kLessEqual:
    case BinaryOperator::kGreater:
    case BinaryOperator::kGreaterEqual: {
      const bool up = op == BinaryOperator::kLess || op == BinaryOperator::kGreaterEqual;
      if (const auto bound = RoundedBound(cx_.Resolved(right), TypeOf(left), up)) {
        return Put("(", left, " ", Spelling(op), " ", Concat(*bound), ")");
      }
      if (const auto bound = RoundedBound(cx_.Resolved(left), TypeOf(right), !up)) {
        return Put("(", Concat(*bound), " ", Spelling(op), " ", right, ")");
      }
      break;
    }
    default:
      break;
  }
  const RexNode* value = cx_.Resolved(node);
  const auto* call = value != nullptr ? WithoutCasts(value)->TryAs<RexCall>() : nullptr;
  if (op < BinaryOperator::kAdd || call == nullptr || call->function().shown == nullptr) {
    return Put("(", left, " ", AsciiLower(Spelling(op)), " ", right, ")");
  }
  const ArgumentSource sources[] = {{&left}, {&right}};
  WriteForm(Spelling(op), 2, {&call->function(), call->type(), call->operands(), sources}, false);
}

void SparkNameWriter::WriteBalanced(std::span<const SqlNode* const> operands,
                                    std::string_view word) {
  if (operands.size() == 1) return Write(*operands[0]);
  const size_t half = (operands.size() + 1) / 2;
  Put("(");
  WriteBalanced(operands.first(half), word);
  Put(" ", word, " ");
  WriteBalanced(operands.subspan(half), word);
  Put(")");
}

void SparkNameWriter::WriteIs(const SqlIs& node) {
  if (node.test() == IsTest::kTrue || node.test() == IsTest::kFalse) {
    return PutNegated(node.negated(), "(", node.operand(),
                      node.test() == IsTest::kTrue ? " <=> true)" : " <=> false)");
  }
  Put("(", node.operand(), node.negated() ? " IS NOT NULL)" : " IS NULL)");
}

void SparkNameWriter::WriteLike(const SqlNode& operand, bool negated, LikeOperator op,
                                const SqlNode& pattern, const SqlNode* escape) {
  if (op != LikeOperator::kLike) {
    return PutNegated(negated, op == LikeOperator::kILike ? "ilike(" : "RLIKE(", operand, ", ",
                      pattern, ")");
  }
  const auto* character = escape != nullptr ? escape->TryAs<SqlLiteral>() : nullptr;
  if (character == nullptr || character->text() == "\\") {
    return PutNegated(negated, operand, " LIKE ", pattern);
  }
  PutNegated(negated, operand, " LIKE ", pattern, " ESCAPE '",
             character->text() == "'" ? "\\'" : character->text(), "'");
}

void SparkNameWriter::WriteQuantifiedLike(const SqlQuantifiedLike& node) {
  const std::span<const SqlNode* const> patterns = node.patterns().nodes();
  const bool all = node.quantifier() == Quantifier::kAll;
  const auto is_constant_text = [&](const SqlNode* pattern) {
    const RexNode* value = cx_.Resolved(*pattern);
    return value != nullptr && value->is_constant() && value->type().is_string();
  };
  if (std::all_of(patterns.begin(), patterns.end(), is_constant_text)) {
    const bool lowers = node.op() == LikeOperator::kILike;
    return Put(node.negated() ? "not" : "", all ? "likeall(" : "likeany(", lowers ? "lower(" : "",
               node.operand(), lowers ? "))" : ")");
  }
  Put(std::string(patterns.size() - 1, '('));
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (i > 0) Put(all ? " AND " : " OR ");
    WriteLike(node.operand(), node.negated(), node.op(), *patterns[i], nullptr);
    if (i > 0) Put(")");
  }
}

void SparkNameWriter::WriteCase(const SqlCase& node) {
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

void SparkNameWriter::WriteCast(const SqlCast& node) {
  const DataType type = TypeOf(node);
  if (type.is_nested()) return Write(node.operand());
  Put(node.is_try() ? "TRY_CAST(" : "CAST(", node.operand(), " AS ",
      FormatType(type, TypeSpelling::kSql), ")");
}

void SparkNameWriter::WriteRow(const SqlRow& row, std::string_view quote) {
  // The row before IN (query) is no value, and so has no type.
  const std::span<const Field> fields = TypeOf(row).fields();
  Put("named_struct(");
  for (size_t i = 0; i < row.values().size(); ++i) {
    const SqlNode& value = *row.values()[i];
    Put(i > 0 ? ", " : "", quote);
    if (i < fields.size()) {
      Put(fields[i].name.text());
    } else {
      Put(value.Is<SqlIdentifier>() ? std::string(value.As<SqlIdentifier>().name())
                                    : Concat("col", i + 1));
    }
    Put(quote, ", ", value);
  }
  Put(")");
}

void SparkNameWriter::WriteVariantPath(const SqlVariantPath& path) {
  Put("variant_get(", path.operand(), ", $");
  for (const SqlNode* step : path.steps()) {
    if (const auto* field = step->TryAs<SqlIdentifier>()) {
      Put(".", field->name());
    } else {
      const bool is_key = step->As<SqlLiteral>().literal_kind() == LiteralKind::kString;
      Put(is_key ? "['" : "[", step->As<SqlLiteral>().text(), is_key ? "']" : "]");
    }
  }
  const std::string_view alias = NameOfVariantPath(path);
  Put(alias.empty() ? ")" : ") AS ", alias);
}

void SparkNameWriter::WriteSubquery(std::string_view word, const SqlNode& node,
                                    const SqlNode& query) {
  Put(word, "(");
  const RexNode* value = cx_.Resolved(node);
  if (value != nullptr && value->op() == Op::kNot) value = value->operand(0);
  const auto* subquery = value != nullptr ? value->TryAs<RexSubquery>() : nullptr;
  if (subquery != nullptr && !subquery->outer_columns().empty()) {
    Separator comma(", ");
    WriteOuterReferences(query, subquery->outer_columns(), comma);
  }
  Put(")");
}

// Each mention counts, from the top of the subquery's plan down.
void SparkNameWriter::WriteOuterReferences(const SqlNode& node, const ColumnSet& outer,
                                           Separator& comma) {
  CheckStack(node.span());
  const auto visit = [&](const SqlNode* child) {
    if (child != nullptr) WriteOuterReferences(*child, outer, comma);
  };
  if (const auto* select = node.TryAs<SqlSelect>()) {
    visit(select->having());
    visit(select->group_by());
    visit(select->items().node());
    visit(select->where());
    return visit(select->from());
  }
  const RexNode* value =
      node.Is<SqlIdentifier>() || node.Is<SqlCall>() ? cx_.Resolved(node) : nullptr;
  while (value != nullptr && node.Is<SqlIdentifier>() && !value->operands().empty()) {
    value = value->operand(0);
  }
  const auto* column = value != nullptr ? value->TryAs<RexColumn>() : nullptr;
  if (column == nullptr || !outer.Contains(column->id())) {
    for (const SqlNode* child : node.children()) visit(child);
    return;
  }
  Put(comma());
  if (node.Is<SqlCall>()) return Write(node);
  Put(value == cx_.Resolved(node) ? node.As<SqlIdentifier>().name() : column->name());
}

}  // namespace aragonite

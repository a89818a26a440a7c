// The kinds of expression, and those that are an operator's call in another spelling.

#include "validator/expression.h"

#include <algorithm>

#include "base/failure.h"
#include "base/stack_guard.h"
#include "types/coercion.h"
#include "validator/data_type.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

const RexNode* NotIf(Validator& cx, bool negated, const RexNode* value) {
  return negated ? cx.rex.Not(value) : value;
}

const RexNode* StringLiteral(Validator& cx, std::string_view text) {
  return cx.rex.Literal(TypeKind::kString, Value::Bytes(text));
}

const RexNode* ResolveUnary(Validator& cx, const Scope& scope, const SqlUnary& node) {
  constexpr std::string_view kFunctions[] = {"not", "negative", "positive", "~"};
  return MakeCall(cx, kFunctions[static_cast<size_t>(node.op())], node.span(),
                  {ResolveExpression(cx, scope, node.operand())});
}

const RexNode* ResolveBinary(Validator& cx, const Scope& scope, const SqlBinary& node) {
  if (node.op() >= BinaryOperator::kAtTimeZone)
    FailNotImplemented(node.span(), Spelling(node.op()));
  const RexNode* left = ResolveExpression(cx, scope, node.left());
  const RexNode* right = ResolveExpression(cx, scope, node.right());
  const bool distinct = node.op() == BinaryOperator::kIsDistinctFrom;
  const bool null_safe = distinct || node.op() == BinaryOperator::kIsNotDistinctFrom;
  return NotIf(cx, distinct,
               MakeCall(cx, null_safe ? "<=>" : Spelling(node.op()), node.span(), {left, right}));
}

const RexNode* AsBoolean(Validator& cx, const RexNode* value, std::string_view user,
                         SourceSpan span) {
  if (!value->type().Is(TypeKind::kBoolean) &&
      !CanCastImplicitly(value->type(), TypeKind::kBoolean, cx.dialect.coercion)) {
    Fail("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", span, user, " needs a boolean, not ",
         FormatType(value->type()));
  }
  return Coerce(cx, value, TypeKind::kBoolean);
}

const RexNode* ResolveLogical(Validator& cx, const Scope& scope, const SqlLogical& node) {
  RexList operands = ResolveExpressions(cx, scope, node.operands().nodes());
  const auto is_boolean = [](const RexNode* operand) {
    return operand->type().Is(TypeKind::kBoolean);
  };
  if (!std::all_of(operands.begin(), operands.end(), is_boolean)) {
    operands = MakeCall(cx, Spelling(node.op()), node.span(), operands)->operands();
  }
  return node.op() == LogicalOperator::kAnd ? cx.rex.And(operands) : cx.rex.Or(operands);
}

const RexNode* ResolveIs(Validator& cx, const Scope& scope, const SqlIs& node) {
  if (node.test() > IsTest::kUnknown) {
    FailNotImplemented(node.span(), Concat("IS ", Spelling(node.test())));
  }
  const RexNode* operand = ResolveExpression(cx, scope, node.operand());
  if (node.test() != IsTest::kNull)
    operand = AsBoolean(cx, operand, "IS TRUE, FALSE or UNKNOWN", node.span());
  if (node.test() == IsTest::kNull || node.test() == IsTest::kUnknown) {
    return cx.rex.Predicate(node.negated() ? Op::kIsNotNull : Op::kIsNull, {operand});
  }
  return NotIf(
      cx, node.negated(),
      cx.rex.Predicate(node.test() == IsTest::kTrue ? Op::kIsTrue : Op::kIsFalse, {operand}));
}

const RexNode* ResolveBetween(Validator& cx, const Scope& scope, const SqlBetween& node) {
  if (node.symmetric()) FailNotImplemented(node.span(), "BETWEEN SYMMETRIC");
  return NotIf(cx, node.negated(),
               MakeCall(cx, "between", node.span(),
                        {ResolveExpression(cx, scope, node.operand()),
                         ResolveExpression(cx, scope, node.low()),
                         ResolveExpression(cx, scope, node.high())}));
}

const RexNode* ResolveInList(Validator& cx, const Scope& scope, const SqlInList& node) {
  ArenaVector<const RexNode*> operands(cx.arena, 1 + node.values().size());
  operands.push_back(ResolveExpression(cx, scope, node.operand()));
  for (const SqlNode* value : node.values())
    operands.push_back(ResolveExpression(cx, scope, *value));
  return NotIf(cx, node.negated(), MakeCall(cx, "in", node.span(), operands.span()));
}

const RexNode* ResolveLike(Validator& cx, const Scope& scope, const SqlLike& node) {
  ArenaVector<const RexNode*> operands(cx.arena, 3);
  operands.push_back(ResolveExpression(cx, scope, node.operand()));
  operands.push_back(ResolveExpression(cx, scope, node.pattern()));
  if (node.escape() != nullptr) {
    operands.push_back(ResolveExpression(cx, scope, *node.escape()));
  } else if (node.op() != LikeOperator::kRLike) {
    operands.push_back(
        StringLiteral(cx, cx.dialect.Has(Feature::kBackslashEscapesInLike) ? "\\" : ""));
  }
  return NotIf(cx, node.negated(), MakeCall(cx, Spelling(node.op()), node.span(), operands.span()));
}

const RexNode* ResolveCase(Validator& cx, const Scope& scope, const SqlCase& node) {
  const RexNode* subject =
      node.operand() != nullptr ? ResolveExpression(cx, scope, *node.operand()) : nullptr;
  if (subject != nullptr && subject->is_volatile() && node.whens().size() > 1) {
    FailNotImplemented(node.operand()->span(), "CASE on a value that changes with each call");
  }
  ArenaVector<const RexNode*> operands(cx.arena, 2 * node.whens().size() + 1);
  for (const SqlWhen* when : node.whens()) {
    const RexNode* condition = ResolveExpression(cx, scope, when->condition());
    operands.push_back(subject != nullptr ? MakeCall(cx, "=", node.span(), {subject, condition})
                                          : condition);
    operands.push_back(ResolveExpression(cx, scope, when->result()));
  }
  if (node.otherwise() != nullptr)
    operands.push_back(ResolveExpression(cx, scope, *node.otherwise()));
  return MakeCall(cx, "case", node.span(), operands.span());
}

const RexNode* ResolveCast(Validator& cx, const Scope& scope, const SqlCast& node) {
  if (node.format() != nullptr) FailNotImplemented(node.span(), "CAST with FORMAT");
  const RexNode* operand = ResolveExpression(cx, scope, node.operand());
  const DataType type = WithPlainStrings(cx.arena, ResolveType(cx, node.type()));
  const CoercionPolicy policy = cx.dialect.coercion;
  // TRY_CAST takes the pairs of the strict mode, also where that is off.
  const bool strict_pairs = node.is_try() && policy == CoercionPolicy::kLenient;
  if (!CanCast(operand->type(), type, strict_pairs ? CoercionPolicy::kSparkAnsi : policy)) {
    Fail("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION", node.span(), FormatType(operand->type()),
         " cannot be cast to ", FormatType(type));
  }
  return cx.rex.Cast(operand, type, node.is_try() ? CastMode::kTry : DefaultCastMode(policy));
}

const RexNode* ResolveExtract(Validator& cx, const Scope& scope, const SqlExtract& node) {
  return MakeCall(
      cx, "extract", node.span(),
      {StringLiteral(cx, node.field().name()), ResolveExpression(cx, scope, node.source())});
}

const RexNode* ResolveByKind(Validator& cx, const Scope& scope, const SqlNode& node) {
  switch (node.kind()) {
    case SqlKind::kIdentifier:
      if (scope.lambda != nullptr) {
        if (const RexNode* value = FindLambdaVariable(cx, scope, node.As<SqlIdentifier>())) {
          return value;
        }
      }
      return ResolveName(cx, scope, node.As<SqlIdentifier>());
    case SqlKind::kLambda:
      Fail("INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION", node.span(),
           "a lambda can stand only as an argument of a function that takes one");
    case SqlKind::kTrim:
      return ResolveTrim(cx, scope, node.As<SqlTrim>());
    case SqlKind::kLiteral:
      return ResolveLiteral(cx, node.As<SqlLiteral>());
    case SqlKind::kTypedLiteral:
      return ResolveTypedLiteral(cx, node.As<SqlTypedLiteral>());
    case SqlKind::kInterval:
      return ResolveInterval(cx, node.As<SqlInterval>());
    case SqlKind::kUnary:
      return ResolveUnary(cx, scope, node.As<SqlUnary>());
    case SqlKind::kBinary:
      return ResolveBinary(cx, scope, node.As<SqlBinary>());
    case SqlKind::kLogical:
      return ResolveLogical(cx, scope, node.As<SqlLogical>());
    case SqlKind::kIs:
      return ResolveIs(cx, scope, node.As<SqlIs>());
    case SqlKind::kBetween:
      return ResolveBetween(cx, scope, node.As<SqlBetween>());
    case SqlKind::kInList:
      return ResolveInList(cx, scope, node.As<SqlInList>());
    case SqlKind::kLike:
      return ResolveLike(cx, scope, node.As<SqlLike>());
    case SqlKind::kCase:
      return ResolveCase(cx, scope, node.As<SqlCase>());
    case SqlKind::kCast:
      return ResolveCast(cx, scope, node.As<SqlCast>());
    case SqlKind::kExtract:
      return ResolveExtract(cx, scope, node.As<SqlExtract>());
    case SqlKind::kCall:
      return ResolveCall(cx, scope, node.As<SqlCall>());
    case SqlKind::kScalarSubquery:
      return ResolveScalarSubquery(cx, scope, node.As<SqlScalarSubquery>());
    case SqlKind::kExists:
      return ResolveExists(cx, scope, node.As<SqlExists>());
    case SqlKind::kInQuery:
      return ResolveInQuery(cx, scope, node.As<SqlInQuery>());
    case SqlKind::kQuantifiedComparison:
      return ResolveQuantified(cx, scope, node.As<SqlQuantifiedComparison>());
    case SqlKind::kFieldAccess: {
      const auto& access = node.As<SqlFieldAccess>();
      return ResolveField(cx, ResolveExpression(cx, scope, access.operand()), access.field().name(),
                          node.span());
    }
    case SqlKind::kStar:
      Fail("INVALID_USAGE_OF_STAR_OR_REGEX", node.span(),
           "`*` can stand only in a select list or among a function's arguments");
    default:
      FailNotImplemented(node.span(), Concat("validating ", KindName(node.kind())));
  }
}

}  // namespace

const RexNode* ResolveExpression(Validator& cx, const Scope& scope, const SqlNode& node) {
  CheckStack(node.span());
  const RexNode* resolved = RepeatsGroupingKey(cx, scope, node)
                                ? ResolveByKind(cx, scope.In(Clause::kGroupBy), node)
                                : ResolveByKind(cx, scope, node);
  if (node.id() >= cx.expressions.size()) cx.expressions.resize(node.id() + 1);
  return cx.expressions[node.id()] = resolved;
}

RexList ResolveExpressions(Validator& cx, const Scope& scope,
                           std::span<const SqlNode* const> nodes) {
  ArenaVector<const RexNode*> resolved(cx.arena, nodes.size());
  for (const SqlNode* node : nodes) resolved.push_back(ResolveExpression(cx, scope, *node));
  return resolved.span();
}

const RexNode* ResolveCondition(Validator& cx, const Scope& scope, const SqlNode& node) {
  const RexNode* condition = ResolveExpression(cx, scope, node);
  if (!condition->type().Is(TypeKind::kBoolean) && !condition->type().Is(TypeKind::kNull)) {
    Fail(scope.clause == Clause::kJoinCondition ? "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE"
                                                : "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
         node.span(), "a condition must be a boolean, not ", FormatType(condition->type()));
  }
  return Coerce(cx, condition, TypeKind::kBoolean);
}

}  // namespace aragonite

// The tests after IS, and LIKE with its kin.

#include "base/failure.h"
#include "base/utf8.h"
#include "validator/expression_forms.h"

namespace aragonite {
namespace {

// A row IS NULL if all its fields are, and IS NOT NULL if none is.
const RexNode* MakeNullTest(Validator& cx, bool negated, const RexNode* value) {
  const Op op = negated ? Op::kIsNotNull : Op::kIsNull;
  const RexList fields = FieldsOfRow(cx, value);
  if (fields.empty()) return cx.rex.Predicate(op, {value});
  ArenaVector<const RexNode*> tests(cx.arena, fields.size());
  for (const RexNode* field : fields) tests.push_back(cx.rex.Predicate(op, {field}));
  return cx.rex.And(tests.span());
}

const RexNode* MakeTruthTest(Validator& cx, bool truth, SourceSpan span, const RexNode* value) {
  if (value->type().Is(TypeKind::kBoolean)) {
    return cx.rex.Predicate(truth ? Op::kIsTrue : Op::kIsFalse, {value});
  }
  return MakeCall(cx, "<=>", span, {value, cx.rex.Bool(truth)});
}

const RexNode* ResolveEscape(Validator& cx, const Scope& scope, const SqlLike& node) {
  if (const auto* literal = node.escape()->TryAs<SqlLiteral>();
      literal != nullptr && literal->literal_kind() == LiteralKind::kString) {
    const size_t length = CountCharacters(literal->text());
    if (length > 1 || (length == 0 && cx.dialect.coercion != CoercionPolicy::kStandard)) {
      Fail("INVALID_ESC", literal->span(), "ESCAPE takes one character, not ", length);
    }
  }
  return ResolveExpression(cx, scope, *node.escape());
}

// Without an `escape`, the function has the dialect's.
const RexNode* MakeMatch(Validator& cx, LikeOperator op, SourceSpan span, const RexNode* value,
                         const RexNode* pattern, const RexNode* escape) {
  const std::string_view name = op == LikeOperator::kSimilarTo ? "similar_to" : Spelling(op);
  if (escape == nullptr && op != LikeOperator::kRLike) {
    escape = MakeString(cx, cx.dialect.Has(Feature::kBackslashEscapesInLike) ? "\\" : "");
  }
  const RexNode* const operands[] = {value, pattern, escape};
  return MakeCall(cx, name, span, RexList(operands, escape != nullptr ? 3 : 2));
}

}  // namespace

const RexNode* ResolveIs(Validator& cx, const Scope& scope, const SqlIs& node) {
  if (node.test() > IsTest::kUnknown) {
    FailNotImplemented(node.span(), Concat("IS ", Spelling(node.test())));
  }
  const RexNode* value = ResolveExpression(cx, scope, node.operand());
  if (node.test() == IsTest::kNull || node.test() == IsTest::kUnknown) {
    return MakeNullTest(cx, node.negated(), value);
  }
  return NotIf(cx, node.negated(),
               MakeTruthTest(cx, node.test() == IsTest::kTrue, node.span(), value));
}

const RexNode* ResolveLike(Validator& cx, const Scope& scope, const SqlLike& node) {
  const RexNode* value = ResolveExpression(cx, scope, node.operand());
  const RexNode* pattern = ResolveExpression(cx, scope, node.pattern());
  const RexNode* escape = node.escape() != nullptr ? ResolveEscape(cx, scope, node) : nullptr;
  return NotIf(cx, node.negated(), MakeMatch(cx, node.op(), node.span(), value, pattern, escape));
}

const RexNode* ResolveQuantifiedLike(Validator& cx, const Scope& scope,
                                     const SqlQuantifiedLike& node) {
  const RexNode* value = ResolveExpression(cx, scope, node.operand());
  if (node.patterns().size() > 1) CheckRepeatable(value, node.span(), "LIKE ANY or ALL");
  ArenaVector<const RexNode*> tests(cx.arena, node.patterns().size());
  for (const RexNode* pattern : ResolveExpressions(cx, scope, node.patterns().nodes())) {
    tests.push_back(
        NotIf(cx, node.negated(), MakeMatch(cx, node.op(), node.span(), value, pattern, nullptr)));
  }
  return node.quantifier() == Quantifier::kAny ? cx.rex.Or(tests.span()) : cx.rex.And(tests.span());
}

}  // namespace aragonite

#pragma once

#include <string_view>

#include "validator/expression.h"

// The expressions that are neither calls, names nor subqueries, for ResolveExpression.
namespace aragonite {

inline const RexNode* MakeString(Validator& cx, std::string_view text) {
  return cx.rex.Literal(TypeKind::kString, Value::Bytes(text));
}

inline const RexNode* NotIf(Validator& cx, bool negated, const RexNode* value) {
  return negated ? cx.rex.Not(value) : value;
}

// Refuses a volatile `value`, for a construct that is rewritten to mention it more than once.
void CheckRepeatable(const RexNode* value, SourceSpan span, std::string_view construct);

// comparison.cpp
const RexNode* MakeComparison(Validator& cx, BinaryOperator op, SourceSpan span,
                              const RexNode* left, const RexNode* right);
const RexNode* ResolveBetween(Validator& cx, const Scope& scope, const SqlBetween& node);
const RexNode* ResolveInList(Validator& cx, const Scope& scope, const SqlInList& node);
const RexNode* ResolveQuantifiedList(Validator& cx, const Scope& scope,
                                     const SqlQuantifiedList& node);

// predicate.cpp
const RexNode* ResolveIs(Validator& cx, const Scope& scope, const SqlIs& node);
const RexNode* ResolveLike(Validator& cx, const Scope& scope, const SqlLike& node);
const RexNode* ResolveQuantifiedLike(Validator& cx, const Scope& scope,
                                     const SqlQuantifiedLike& node);

// cast.cpp
const RexNode* ResolveCast(Validator& cx, const Scope& scope, const SqlCast& node);

// collation.cpp
const RexNode* ResolveCollate(Validator& cx, const Scope& scope, const SqlCollate& node);

// nested_value.cpp
const RexNode* ResolveRow(Validator& cx, const Scope& scope, const SqlRow& node);
// The values of a row that the dialect takes one by one; none for any other expression.
RexList FieldsOfRow(Validator& cx, const RexNode* value);
const RexNode* ResolveCollection(Validator& cx, const Scope& scope, const SqlCollection& node);
const RexNode* ResolveSubscript(Validator& cx, const Scope& scope, const SqlSubscript& node);
const RexNode* ResolveVariantPath(Validator& cx, const Scope& scope, const SqlVariantPath& node);

// time_expression.cpp
const RexNode* ResolveExtract(Validator& cx, const Scope& scope, const SqlExtract& node);
const RexNode* ResolveTimeArithmetic(Validator& cx, const Scope& scope,
                                     const SqlTimeArithmetic& node);
const RexNode* ResolveTimeRounding(Validator& cx, const Scope& scope, const SqlTimeRounding& node);
// `call` is `node`, which gives a date. An interval of whole days is added by a function of its
// own.
const RexNode* RefineDateShift(Validator& cx, const SqlBinary& node, const RexNode* call);

}  // namespace aragonite

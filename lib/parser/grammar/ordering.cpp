// The clauses that order and cut a query's rows: ORDER BY and its kin, LIMIT, OFFSET and FETCH.

#include "parser/query_grammar.h"

namespace aragonite {
namespace {

using Ordering = SqlOrderedQuery::Fields;

// Whether the parentheses at the cursor hold all the sort items, and not the start of the first.
bool AtSortKeysInParentheses(Parser& p) {
  if (!p.At(Tok::kLeftParen) || !p.Has(Feature::kKeysInParentheses)) return false;
  switch (const Tok after = p.AfterBrackets(p.mark())->kind) {
    case Tok::kAsc:
    case Tok::kDesc:
    case Tok::kNulls:
    case Tok::kAnd:
    case Tok::kOr:
    case Tok::kNot:
    case Tok::kIs:
    case Tok::kIn:
    case Tok::kLike:
    case Tok::kRlike:
    case Tok::kRegexp:
    case Tok::kBetween:
    case Tok::kDiv:
      return false;
    default:
      return (IsWord(after) || after == Tok::kRightParen || after == Tok::kSemicolon ||
              after == Tok::kEndOfInput) &&
             !OpensQuery(p, p.mark());
  }
}

bool AcceptDistribution(Parser& p, Tok word) {
  if (!p.At(word)) return false;
  p.Require(Feature::kDistributionClauses, &p.Advance());
  p.Expect(Tok::kBy);
  return true;
}

// [ORDER BY items] [CLUSTER BY keys] [DISTRIBUTE BY keys] [SORT BY items]
void ParseSorting(Parser& p, Ordering& query) {
  const Mark start = p.mark();
  if (p.Accept(Tok::kOrder, Tok::kBy)) query.order_by = p.CommaList(ParseSortItem);
  if (AcceptDistribution(p, Tok::kCluster)) query.cluster_by = ParseKeys(p);
  if (AcceptDistribution(p, Tok::kDistribute)) query.distribute_by = ParseKeys(p);
  if (AcceptDistribution(p, Tok::kSort)) query.sort_by = ParseSortKeys(p);
  const int kinds = static_cast<int>(query.order_by != nullptr) +
                    static_cast<int>(query.cluster_by != nullptr) +
                    static_cast<int>(query.distribute_by != nullptr || query.sort_by != nullptr);
  if (kinds > 1 && p.Has(Feature::kEarlyOrderingCheck)) {
    p.Refuse("UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES", p.SpanFrom(start),
             "of ORDER BY, CLUSTER BY, DISTRIBUTE BY and SORT BY, only the last two go together");
  }
}

// OFFSET count [ROW | ROWS]
bool AcceptOffset(Parser& p, Ordering& query) {
  if (!p.Accept(Tok::kOffset)) return false;
  query.offset = ParseRowCount(p);
  if (p.AtAny({Tok::kRow, Tok::kRows})) p.Require(Feature::kFetchFirst, &p.Advance());
  return true;
}

// LIMIT {ALL | count | offset, count}
bool AcceptLimit(Parser& p, Ordering& query) {
  if (!p.Accept(Tok::kLimit)) return false;
  if (p.At(Tok::kAll) && p.ReadsAsKeyword()) {
    p.Require(Feature::kLimitAll, &p.Advance());
    query.limit_all = true;
    return true;
  }
  query.limit = ParseRowCount(p);
  if (query.offset == nullptr && p.At(Tok::kComma) && IsNumber(p.Peek(1))) {
    p.Require(Feature::kLimitWithComma, &p.Advance());
    query.offset = query.limit;
    query.limit = ParseRowCount(p);
  }
  return true;
}

// FETCH {FIRST | NEXT} [count] {ROW | ROWS} {ONLY | WITH TIES}
bool AcceptFetch(Parser& p, Ordering& query) {
  const Mark start = p.mark();
  if (!AcceptFeature(p, Tok::kFetch, Feature::kFetchFirst)) return false;
  if (!p.Accept(Tok::kFirst)) p.Expect(Tok::kNext);
  if (p.AtAny({Tok::kRow, Tok::kRows})) {
    p.Require(Feature::kFullFetch, p.mark());
    query.limit = p.builder().Literal(p.mark()->span, LiteralKind::kNumber, "1");
  } else {
    query.limit = ParseRowCount(p);
  }
  if (!p.Accept(Tok::kRow)) p.Expect(Tok::kRows);
  query.with_ties = AcceptFeature(p, Tok::kWith, Feature::kFullFetch);
  p.Expect(query.with_ties ? Tok::kTies : Tok::kOnly);
  if (query.with_ties && query.order_by == nullptr) {
    p.Refuse("INVALID_SQL_SYNTAX.TIES_WITHOUT_ORDER", p.SpanFrom(start),
             "WITH TIES needs an ORDER BY");
  }
  return true;
}

void ParseRowLimits(Parser& p, Ordering& query) {
  const Mark start = p.mark();
  const bool any_order = p.Has(Feature::kFullFetch);
  if (AcceptLimit(p, query)) {
    if (query.offset == nullptr) AcceptOffset(p, query);
  } else if (AcceptOffset(p, query)) {
    p.Require(Feature::kOffsetWithoutLimit, start);
    if (!AcceptFetch(p, query) && any_order) AcceptLimit(p, query);
  } else if (AcceptFetch(p, query) && any_order) {
    AcceptOffset(p, query);
  }
}

}  // namespace

const SqlNode* ParseOrderingOf(Parser& p, Mark start, const SqlNode* input) {
  const Mark clauses = p.mark();
  Ordering query = {.body = input};
  ParseSorting(p, query);
  if (p.At(Tok::kWindow) && p.Has(Feature::kWindowAfterOrdering)) {
    query.windows = AcceptWindowClause(p);
  }
  ParseRowLimits(p, query);
  return p.mark() == clauses ? input : p.Make<SqlOrderedQuery>(start, query);
}

const SqlNode* ParseRowCount(Parser& p) {
  if (p.Has(Feature::kLimitExpressions)) return ParseExpression(p);
  if (p.At(Tok::kQuestionMark)) return ParseOperand(p);
  return IsNumber(p.Peek()) ? ParseNumber(p) : p.Fail("a number");
}

const SqlList* WithoutKeyParentheses(const Parser& p, const SqlList* keys) {
  if (!p.Has(Feature::kKeysInParentheses) || keys->children().size() != 1) return keys;
  const auto* row = keys->children()[0]->TryAs<SqlRow>();
  return row != nullptr && row->values().size() > 1 ? row->values().node() : keys;
}

const SqlList* ParseKeys(Parser& p) {
  return WithoutKeyParentheses(p, p.CommaList(ParseExpression));
}

const SqlList* ParseSortKeys(Parser& p) {
  return AtSortKeysInParentheses(p) ? p.ParenthesizedList(ParseSortItem)
                                    : p.CommaList(ParseSortItem);
}

}  // namespace aragonite

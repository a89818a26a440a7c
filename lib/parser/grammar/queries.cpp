// A query around its SELECTs: WITH, set operations, ORDER BY and LIMIT.

#include "base/name_index.h"
#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

// Whether a query in parentheses goes on with `kind`, as nothing else in parentheses does.
bool ContinuesQuery(Tok kind) {
  switch (kind) {
    case Tok::kUnion:
    case Tok::kExcept:
    case Tok::kMinus:
    case Tok::kIntersect:
    case Tok::kOrder:
    case Tok::kSort:
    case Tok::kCluster:
    case Tok::kDistribute:
    case Tok::kWindow:
    case Tok::kLimit:
    case Tok::kOffset:
    case Tok::kFetch:
    case Tok::kPipeArrow:
      return true;
    default:
      return false;
  }
}

const SqlNode* ParseQueryPrimary(Parser& p) {
  const Mark start = p.mark();
  switch (p.Peek()) {
    case Tok::kSelect:
      return ParseSelect(p);
    case Tok::kLeftParen:
      return ParseParenthesizedQuery(p);
    case Tok::kValues:
      return ParseValues(p);
    case Tok::kTable:
      p.Advance();
      return p.Make<SqlTableQuery>(start, {.name = ParseObjectName(p)});
    case Tok::kFrom:
      return p.NotImplemented("a query that starts with FROM");
    case Tok::kMap:
    case Tok::kReduce:
      return p.NotImplemented("a query through a script");
    default:
      p.NoteExpected(Tok::kSelect);
      return p.Fail("a query");
  }
}

// INTERSECT is in the tighter of two levels, if the dialect has two.
enum class SetLevel : uint8_t { kLoose, kTight };

struct SetWords {
  SetOperator op;
  bool all;
  // 0 if there is no operator of the level.
  int token_count;
};

SetWords PeekSetOperator(Parser& p, SetLevel level) {
  const bool tight = p.At(Tok::kIntersect) && p.Has(Feature::kIntersectBindsTighter);
  if (!p.AtAny({Tok::kUnion, Tok::kExcept, Tok::kMinus, Tok::kIntersect}) ||
      tight != (level == SetLevel::kTight)) {
    return {};
  }
  SetOperator op = SetOperator::kExcept;
  if (p.At(Tok::kUnion)) op = SetOperator::kUnion;
  if (p.At(Tok::kIntersect)) op = SetOperator::kIntersect;
  const bool all = p.Peek(1) == Tok::kAll;
  return {op, all, all || p.Peek(1) == Tok::kDistinct ? 2 : 1};
}

// input [{UNION | EXCEPT | MINUS | INTERSECT} [ALL | DISTINCT] input]...
const SqlNode* ParseSetOperations(Parser& p, SetLevel level) {
  const auto parse_input = [&] {
    return level == SetLevel::kTight ? ParseQueryPrimary(p)
                                     : ParseSetOperations(p, SetLevel::kTight);
  };
  const Mark start = p.mark();
  const SqlNode* left = parse_input();
  for (SetWords next = PeekSetOperator(p, level); next.token_count != 0;) {
    const SetWords first = next;
    ListBuilder inputs(p);
    inputs.Add(left);
    do {
      for (int i = 0; i < next.token_count; ++i) p.Advance();
      inputs.Add(parse_input());
      next = PeekSetOperator(p, level);
    } while (next.token_count != 0 && first.op == SetOperator::kUnion && next.op == first.op &&
             next.all == first.all);
    left = p.Make<SqlSetOperation>(start,
                                   {.op = first.op, .all = first.all, .inputs = inputs.Finish()});
  }
  return left;
}

// body [ORDER BY items] [LIMIT {ALL | count}] [OFFSET count]
const SqlNode* ParseOrderedQuery(Parser& p) {
  const Mark start = p.mark();
  SqlOrderedQuery::Fields query = {.body = ParseSetOperations(p, SetLevel::kLoose)};
  const Mark clauses = p.mark();
  if (p.Accept(Tok::kOrder, Tok::kBy)) query.order_by = p.CommaList(ParseSortItem);
  if (p.AtAny({Tok::kSort, Tok::kCluster, Tok::kDistribute}) && p.Peek(1) == Tok::kBy) {
    return p.NotImplemented("SORT BY, CLUSTER BY or DISTRIBUTE BY");
  }
  if (p.At(Tok::kWindow) && p.Peek(2) == Tok::kAs) return p.NotImplemented("WINDOW after a query");
  if (p.Accept(Tok::kLimit)) {
    query.limit_all = p.AcceptUnlessName(Tok::kAll);
    if (!query.limit_all) query.limit = ParseExpression(p);
  }
  if (p.Accept(Tok::kOffset)) query.offset = ParseExpression(p);
  if (p.AtAny({Tok::kFetch, Tok::kRow, Tok::kRows}) && p.Has(Feature::kFetchFirst)) {
    return p.NotImplemented("FETCH or OFFSET with ROWS");
  }
  if (p.At(Tok::kPipeArrow)) return p.NotImplemented("the pipe operator");
  if (p.mark() != clauses) return p.Make<SqlOrderedQuery>(start, query);
  p.NoteExpected(Tok::kUnion);
  return query.body;
}

// name [(columns)] [AS] (query)
const SqlCte* ParseCte(Parser& p) {
  const Mark start = p.mark();
  SqlCte::Fields cte = {.name = ParseName(p)};
  if (p.At(Tok::kLeftParen) && !OpensNestedQuery(p, p.mark())) cte.columns = ParseNameList(p);
  if (p.At(Tok::kMax, Tok::kRecursion)) p.NotImplemented("MAX RECURSION LEVEL");
  p.Accept(Tok::kAs);
  cte.query = ParseParenthesizedQuery(p);
  return p.Make<SqlCte>(start, cte);
}

void RefuseDuplicateNames(Parser& p, Mark with, SqlListView<SqlCte> ctes) {
  if (ctes.size() < 2) return;
  const auto name_at = [&](size_t i) { return Name(ctes[i]->name().name()); };
  const NameIndex index(p.arena(), ctes.size(), name_at);
  for (uint32_t i = 1; i < ctes.size(); ++i) {
    const Name name = name_at(i);
    for (uint32_t earlier = index.First(name); earlier < i; earlier = index.Next(earlier)) {
      if (!name.Matches(name_at(earlier), p.dialect().name_case())) continue;
      return p.Refuse("DUPLICATED_CTE_NAMES", p.SpanFrom(with), "this WITH defines ",
                      Quoted(name.text()), " twice");
    }
  }
}

}  // namespace

// [WITH [RECURSIVE] ctes] body
const SqlNode* ParseQuery(Parser& p) {
  const Mark start = p.mark();
  CheckStack(start->span);
  if (!p.Accept(Tok::kWith)) return ParseOrderedQuery(p);
  SqlWith::Fields with = {.recursive = p.AcceptUnlessName(Tok::kRecursive)};
  with.ctes = p.CommaList(ParseCte);
  RefuseDuplicateNames(p, start, SqlListView<SqlCte>(with.ctes));
  if (p.AtAny({Tok::kInsert, Tok::kUpdate, Tok::kDelete, Tok::kMerge})) {
    return p.NotImplemented("a statement that writes to a table");
  }
  with.body = ParseOrderedQuery(p);
  return p.Make<SqlWith>(start, with);
}

const SqlNode* ParseParenthesizedQuery(Parser& p) {
  p.Expect(Tok::kLeftParen);
  const SqlNode* query = ParseQuery(p);
  p.Expect(Tok::kRightParen);
  return query;
}

bool OpensQuery(Parser& p, Mark opener) {
  if (opener->kind != Tok::kLeftParen) return false;
  const Mark first = opener + 1;
  switch (first->kind) {
    case Tok::kFrom:
      if (!IsWord(first[1].kind) && first[1].kind != Tok::kLeftParen) return false;
      [[fallthrough]];
    case Tok::kSelect:
    case Tok::kWith:
    case Tok::kValues:
    case Tok::kTable:
      return p.ReadsAsKeyword(first);
    case Tok::kLeftParen: {
      const Mark after = p.AfterBrackets(first);
      return ContinuesQuery(after->kind) && p.ReadsAsKeyword(after);
    }
    default:
      return false;
  }
}

bool OpensNestedQuery(Parser& p, Mark opener) {
  while (opener->kind == Tok::kLeftParen && opener[1].kind == Tok::kLeftParen &&
         p.AfterBrackets(opener + 1)->kind == Tok::kRightParen) {
    ++opener;
  }
  return OpensQuery(p, opener);
}

}  // namespace aragonite

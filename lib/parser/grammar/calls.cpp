// Function calls, and the clauses after their arguments.

#include "parser/grammar/expressions.h"

namespace aragonite {
namespace {

// {IGNORE | RESPECT} NULLS, once for a call.
void AcceptNullTreatment(Parser& p, SqlCall::Fields& call) {
  if (!p.AtAny({Tok::kIgnore, Tok::kRespect}) || p.Peek(1) != Tok::kNulls) return;
  if (call.nulls != NullTreatment::kDefault) return;
  call.nulls = p.Advance().kind == Tok::kIgnore ? NullTreatment::kIgnore : NullTreatment::kRespect;
  p.Advance();
}

// [nulls] [ORDER BY items], before the closing parenthesis.
void ParseInnerClauses(Parser& p, Tok name, SqlCall::Fields& call) {
  const bool has_both = name == Tok::kArrayAgg && p.Has(Feature::kStandardCalls);
  if (has_both || p.Has(Feature::kNullTreatmentInside)) AcceptNullTreatment(p, call);
  if (p.At(Tok::kOrder, Tok::kBy) && (has_both || p.Has(Feature::kOrderedArguments))) {
    p.Expect(Tok::kOrder, Tok::kBy);
    call.order_by = p.CommaList(ParseSortItem);
  }
}

// [WITHIN GROUP (ORDER BY items)] [FILTER (WHERE filter)] [OVER window], and the null treatment.
void ParseOuterClauses(Parser& p, SqlCall::Fields& call) {
  const bool nulls_last = p.Has(Feature::kNullTreatmentLast);
  if (!nulls_last) AcceptNullTreatment(p, call);
  if (p.At(Tok::kWithin) && p.AcceptUnlessName(Tok::kWithin)) {
    p.Expect(Tok::kGroup, Tok::kLeftParen);
    p.Expect(Tok::kOrder, Tok::kBy);
    call.within_group = p.CommaList(ParseSortItem);
    p.Expect(Tok::kRightParen);
  }
  if (p.At(Tok::kFilter, Tok::kLeftParen)) {
    p.Require(Feature::kAggregateFilters, &p.Advance());
    p.Expect(Tok::kLeftParen, Tok::kWhere);
    call.filter = ParseExpression(p);
    p.Expect(Tok::kRightParen);
  }
  if (nulls_last) AcceptNullTreatment(p, call);
  if (p.AcceptUnlessName(Tok::kOver)) call.over = ParseWindowSpec(p);
}

}  // namespace

const SqlNode* ParseCallOf(Parser& p, Mark start, const SqlNode* name) {
  SqlCall::Fields call = {.name = name};
  p.Expect(Tok::kLeftParen);
  if (!p.At(Tok::kRightParen)) {
    if (p.AtAny({Tok::kDistinct, Tok::kAll}) && p.ReadsAsKeyword()) {
      call.distinct = p.Advance().kind == Tok::kDistinct;
    }
    call.arguments = p.CommaList(ParseScalarArgument);
    if (IsKeyword(p.Peek())) ParseInnerClauses(p, start->kind, call);
  }
  p.Expect(Tok::kRightParen);
  if (IsWord(p.Peek())) ParseOuterClauses(p, call);
  return p.Make<SqlCall>(start, call);
}

const SqlNode* ParseKeywordCall(Parser& p) {
  const Mark start = p.mark();
  return ParseCallOf(p, start, TakeWordAsName(p));
}

}  // namespace aragonite

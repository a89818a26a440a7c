// MATCH_RECOGNIZE and its row patterns.

#include "base/stack_guard.h"
#include "parser/query_grammar.h"

namespace aragonite {
namespace {

const SqlNode* ParsePattern(Parser& p);

// It is no token of its own, since a name may have one.
bool AtDollar(const Parser& p) { return p.TextOf(p.mark()->span) == "$"; }

bool AtPatternPrimary(const Parser& p) {
  return p.At(Tok::kLeftParen) || p.At(Tok::kLeftBrace, Tok::kMinusSign) || p.At(Tok::kPermute) ||
         (p.IsName(p.Peek()) && !AtDollar(p));
}

// variable, (pattern), {- pattern -}, PERMUTE(patterns)
const SqlNode* ParsePatternPrimary(Parser& p) {
  const Mark start = p.mark();
  if (!AtPatternPrimary(p)) return p.Fail("a pattern");
  if (p.Accept(Tok::kLeftParen)) {
    const SqlNode* pattern = ParsePattern(p);
    p.Expect(Tok::kRightParen);
    return pattern;
  }
  if (p.Accept(Tok::kLeftBrace, Tok::kMinusSign)) {
    const SqlNode* pattern = ParsePattern(p);
    p.Expect(Tok::kMinusSign, Tok::kRightBrace);
    return p.Make<SqlPatternExclusion>(start, {.pattern = pattern});
  }
  if (!p.Accept(Tok::kPermute)) return ParseName(p);
  return p.Make<SqlPatternPermutation>(start, {.patterns = p.ParenthesizedList(ParsePattern)});
}

// primary [{* | + | ? | {n} | {[n], [m]}} [?]]
const SqlNode* ParsePatternFactor(Parser& p) {
  const Mark start = p.mark();
  SqlPatternRepeat::Fields repeat = {.pattern = ParsePatternPrimary(p)};
  const Mark quantifier = p.mark();
  const auto implied = [&](std::string_view count) {
    return p.builder().Literal(quantifier->span, LiteralKind::kNumber, count);
  };
  if (p.AtAny({Tok::kAsterisk, Tok::kPlusSign, Tok::kQuestionMark})) {
    repeat.min = implied(p.Advance().kind == Tok::kPlusSign ? "1" : "0");
    if (quantifier->kind == Tok::kQuestionMark) repeat.max = implied("1");
  } else if (p.Peek(1) != Tok::kMinusSign && p.Accept(Tok::kLeftBrace)) {
    const bool has_min = !p.At(Tok::kComma);
    repeat.min = has_min ? ParseInteger(p) : implied("0");
    if (!p.Accept(Tok::kComma)) {
      repeat.max = implied(repeat.min->text());
    } else if (!has_min || !p.At(Tok::kRightBrace)) {
      repeat.max = ParseInteger(p);
    }
    p.Expect(Tok::kRightBrace);
  } else {
    return repeat.pattern;
  }
  repeat.reluctant = p.Accept(Tok::kQuestionMark);
  return p.Make<SqlPatternRepeat>(start, repeat);
}

const SqlNode* ParsePatternSequence(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* first = ParsePatternFactor(p);
  if (!AtPatternPrimary(p)) return first;
  ListBuilder patterns(p);
  patterns.Add(first);
  while (AtPatternPrimary(p)) patterns.Add(ParsePatternFactor(p));
  return p.Make<SqlPatternSequence>(start, {.patterns = patterns.Finish()});
}

const SqlNode* ParsePattern(Parser& p) {
  const Mark start = p.mark();
  CheckStack(start->span);
  const SqlNode* first = ParsePatternSequence(p);
  if (!p.At(Tok::kBar)) return first;
  ListBuilder patterns(p);
  patterns.Add(first);
  while (p.Accept(Tok::kBar)) patterns.Add(ParsePatternSequence(p));
  return p.Make<SqlPatternAlternatives>(start, {.patterns = patterns.Finish()});
}

// expression AS name
const SqlNode* ParseMeasure(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* value = ParseExpression(p);
  p.Expect(Tok::kAs);
  return p.Make<SqlAlias>(start, {.expression = value, .name = ParseName(p)});
}

// name = (variables)
const SqlNode* ParseSubset(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = ParseName(p);
  p.Expect(Tok::kEqualSign);
  return p.Make<SqlPatternSubset>(start, {.name = name, .variables = ParseNameList(p)});
}

// variable AS condition
const SqlNode* ParseDefinition(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* variable = ParseName(p);
  p.Expect(Tok::kAs);
  return p.Make<SqlAlias>(start, {.expression = ParseExpression(p), .name = variable});
}

// {ONE ROW | ALL ROWS} PER MATCH
RowsPerMatch AcceptRowsPerMatch(Parser& p) {
  const bool one = p.Accept(Tok::kOne, Tok::kRow);
  if (!one && !p.Accept(Tok::kAll, Tok::kRows)) return RowsPerMatch::kDefault;
  p.Expect(Tok::kPer, Tok::kMatch);
  return one ? RowsPerMatch::kOne : RowsPerMatch::kAll;
}

// SKIP {PAST LAST ROW | TO NEXT ROW | TO [FIRST | LAST] variable}
void ParseSkip(Parser& p, SqlMatchRecognize::Fields& match) {
  p.Expect(Tok::kSkip);
  if (p.Accept(Tok::kPast)) {
    p.Expect(Tok::kLast, Tok::kRow);
    match.skip = MatchSkip::kPastLastRow;
    return;
  }
  p.Expect(Tok::kTo);
  if (p.Accept(Tok::kNext, Tok::kRow)) {
    match.skip = MatchSkip::kToNextRow;
    return;
  }
  match.skip = p.Accept(Tok::kFirst) ? MatchSkip::kToFirst : MatchSkip::kToLast;
  if (match.skip == MatchSkip::kToLast) p.Accept(Tok::kLast);
  match.skip_to = ParseName(p);
}

}  // namespace

const SqlNode* ParseMatchRecognizeOf(Parser& p, Mark start, const SqlNode* input) {
  if (!p.At(Tok::kMatchRecognize, Tok::kLeftParen) || !p.ReadsAsKeyword()) return input;
  p.Require(Feature::kMatchRecognize, &p.Advance());
  p.Advance();
  SqlMatchRecognize::Fields match = {.input = input};
  if (p.Accept(Tok::kPartition, Tok::kBy)) match.partition_by = p.CommaList(ParseExpression);
  if (p.Accept(Tok::kOrder, Tok::kBy)) match.order_by = p.CommaList(ParseSortItem);
  if (p.Accept(Tok::kMeasures)) match.measures = p.CommaList(ParseMeasure);
  match.rows = AcceptRowsPerMatch(p);
  if (p.Accept(Tok::kAfter, Tok::kMatch)) ParseSkip(p, match);
  p.Expect(Tok::kPattern, Tok::kLeftParen);
  match.at_start = p.Accept(Tok::kCaret);
  match.pattern = ParsePattern(p);
  match.at_end = AtDollar(p);
  if (match.at_end) p.Advance();
  p.Expect(Tok::kRightParen);
  if (p.Accept(Tok::kWithin)) {
    match.within = p.At(Tok::kInterval) ? ParseOperand(p) : p.Fail("an interval");
  }
  if (p.Accept(Tok::kSubset)) match.subsets = p.CommaList(ParseSubset);
  p.Expect(Tok::kDefine);
  match.definitions = p.CommaList(ParseDefinition);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlMatchRecognize>(start, match);
}

}  // namespace aragonite

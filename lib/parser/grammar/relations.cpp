// What stands in FROM: tables, subqueries, VALUES and joins.

#include <optional>

#include "base/stack_guard.h"
#include "parser/grammar.h"

namespace aragonite {
namespace {

const SqlNode* ParseJoinedRelation(Parser& p);

// [[AS] name [(columns)]]
const SqlNode* ParseAliasOf(Parser& p, Mark start, const SqlNode* relation) {
  const SqlIdentifier* name = AcceptTableAlias(p);
  if (name == nullptr) return relation;
  const SqlList* columns = p.At(Tok::kLeftParen) ? ParseNameList(p) : nullptr;
  return p.Make<SqlTableAlias>(start, {.relation = relation, .name = name, .columns = columns});
}

// The clauses between a relation and its alias.
void RefuseRelationClauses(Parser& p) {
  if (!IsKeyword(p.Peek()) && !p.At(Tok::kHintStart)) return;
  const size_t past_for = p.At(Tok::kFor) ? 1 : 0;
  if (p.Peek(past_for + 1) == Tok::kAs && p.Peek(past_for + 2) == Tok::kOf) {
    p.NotImplemented("time travel");
  }
  if (p.At(Tok::kTablesample, Tok::kLeftParen)) p.NotImplemented("TABLESAMPLE");
  if (p.At(Tok::kWith, Tok::kLeftParen)) p.NotImplemented("a table with options");
  if (p.At(Tok::kHintStart)) p.NotImplemented("a hint");
  if (p.At(Tok::kWatermark) && (p.Peek(1) == Tok::kWord || p.Peek(2) == Tok::kDelay)) {
    p.NotImplemented("WATERMARK");
  }
}

const SqlNode* ParseUnaliasedRelation(Parser& p, bool lateral) {
  const Mark start = p.mark() - (lateral ? 1 : 0);
  if (p.At(Tok::kLeftParen)) {
    if (lateral ? OpensNestedQuery(p, p.mark()) : OpensQuery(p, p.mark())) {
      return p.Make<SqlDerivedTable>(start,
                                     {.lateral = lateral, .query = ParseParenthesizedQuery(p)});
    }
    CheckStack(start->span);
    p.Advance();
    const SqlNode* relation = ParseJoinedRelation(p);
    p.Expect(Tok::kRightParen);
    return relation;
  }
  if (p.At(Tok::kTable, Tok::kLeftParen)) return p.NotImplemented("a table function");
  if (p.At(Tok::kStream, Tok::kWord)) return p.NotImplemented("STREAM");
  if (!p.IsName(p.Peek())) return p.Fail("a table or a subquery");
  const SqlNode* name = ParseObjectName(p);
  if (p.At(Tok::kLeftParen)) return p.NotImplemented("a table function");
  return p.Make<SqlTableReference>(start, {.name = name});
}

// [LATERAL] {name | (query) | (relation) | VALUES rows} [alias]
const SqlNode* ParseRelationPrimary(Parser& p) {
  const Mark start = p.mark();
  if (p.At(Tok::kValues) && p.ReadsAsKeyword()) return ParseValues(p);
  const bool lateral = p.At(Tok::kLateral) && p.AcceptUnlessName(Tok::kLateral);
  const SqlNode* relation = ParseUnaliasedRelation(p, lateral);
  if (lateral && !relation->Is<SqlDerivedTable>()) {
    p.Refuse("INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC", p.SpanFrom(start),
             "LATERAL needs a subquery or a table function");
  }
  RefuseRelationClauses(p);
  return ParseAliasOf(p, start, relation);
}

// [INNER | CROSS | {LEFT | RIGHT | FULL} [OUTER] | [LEFT] {SEMI | ANTI}] JOIN
std::optional<JoinWord> AcceptJoinWord(Parser& p) {
  JoinWord word = JoinWord::kInner;
  if (p.At(Tok::kLeft, Tok::kSemi) || p.At(Tok::kLeft, Tok::kAnti)) p.Advance();
  switch (p.Peek()) {
    case Tok::kInner:
      break;
    case Tok::kCross:
      word = JoinWord::kCross;
      break;
    case Tok::kLeft:
      word = JoinWord::kLeft;
      break;
    case Tok::kRight:
      word = JoinWord::kRight;
      break;
    case Tok::kFull:
      word = JoinWord::kFull;
      break;
    case Tok::kSemi:
    case Tok::kAnti:
      word = p.At(Tok::kSemi) ? JoinWord::kSemi : JoinWord::kAnti;
      p.Require(Feature::kSemiJoins, p.mark());
      break;
    default:
      return p.Accept(Tok::kJoin) ? std::optional(word) : std::nullopt;
  }
  p.Advance();
  if (word == JoinWord::kLeft || word == JoinWord::kRight || word == JoinWord::kFull) {
    p.Accept(Tok::kOuter);
  }
  p.Expect(Tok::kJoin);
  return word;
}

// [[NATURAL] word right [ON condition | USING (columns)]]..., after `left`, which began at `start`
const SqlNode* ParseJoinsOn(Parser& p, Mark start, const SqlNode* left) {
  while (true) {
    if (p.At(Tok::kPivot, Tok::kLeftParen)) return p.NotImplemented("PIVOT");
    if (p.At(Tok::kUnpivot)) return p.NotImplemented("UNPIVOT");
    const Mark words = p.mark();
    SqlJoin::Fields join = {.left = left, .natural = p.At(Tok::kNatural)};
    if (join.natural) p.Advance();
    const std::optional<JoinWord> word = AcceptJoinWord(p);
    if (!word) return join.natural ? p.Fail("JOIN") : left;
    join.word = *word;
    if (join.natural && join.word == JoinWord::kCross) {
      p.Refuse("INCOMPATIBLE_JOIN_TYPES", p.SpanFrom(words), "a CROSS join cannot be NATURAL");
    }
    join.right = ParseRelationPrimary(p);
    if (!join.natural && p.Accept(Tok::kOn)) {
      join.condition = ParseExpression(p);
    } else if (!join.natural && p.Accept(Tok::kUsing)) {
      join.using_columns = ParseNameList(p);
    }
    left = p.Make<SqlJoin>(start, join);
  }
}

const SqlNode* ParseJoinedRelation(Parser& p) {
  const Mark start = p.mark();
  return ParseJoinsOn(p, start, ParseRelationPrimary(p));
}

}  // namespace

const SqlNode* ParseRelations(Parser& p) {
  const Mark start = p.mark();
  const SqlNode* left = ParseJoinedRelation(p);
  while (p.Accept(Tok::kComma)) {
    // With the feature, `a, b JOIN c` joins c to both a and b.
    const SqlNode* right =
        p.Has(Feature::kCommaBindsLikeJoin) ? ParseRelationPrimary(p) : ParseJoinedRelation(p);
    left = p.Make<SqlJoin>(start, {.left = left, .word = JoinWord::kComma, .right = right});
    if (!p.At(Tok::kComma)) left = ParseJoinsOn(p, start, left);
  }
  return left;
}

const SqlNode* ParseValues(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kValues);
  const SqlNode* values = p.Make<SqlValues>(start, {.rows = p.CommaList(ParseExpression)});
  return ParseAliasOf(p, start, values);
}

}  // namespace aragonite

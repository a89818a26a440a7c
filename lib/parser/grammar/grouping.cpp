// GROUP BY and its grouping sets.

#include "base/stack_guard.h"
#include "parser/query_grammar.h"

namespace aragonite {
namespace {

// Whether the item at the cursor is one pair of parentheses, and no subquery.
bool AtParenthesizedSet(Parser& p) {
  if (!p.At(Tok::kLeftParen)) return false;
  const Tok after = p.AfterBrackets(p.mark())->kind;
  return (after == Tok::kComma || after == Tok::kRightParen) && !OpensQuery(p, p.mark());
}

// ([expressions])
const SqlNode* ParseParenthesizedSet(Parser& p) {
  const Mark start = &p.Advance();
  const SqlList* items = p.At(Tok::kRightParen) ? nullptr : p.CommaList(ParseExpression);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlGrouping>(start, {.items = items});
}

const SqlNode* ParseGroupingSet(Parser& p) {
  return AtParenthesizedSet(p) ? ParseParenthesizedSet(p) : ParseExpression(p);
}

const SqlNode* ParseGroupingElement(Parser& p);

// {ROLLUP | CUBE} (sets), GROUPING SETS (elements)
const SqlNode* AcceptGrouping(Parser& p) {
  const Mark start = p.mark();
  SqlGrouping::Fields grouping;
  if (p.At(Tok::kGrouping, Tok::kSets)) {
    CheckStack(start->span);
    p.Expect(Tok::kGrouping, Tok::kSets);
    grouping = {.word = GroupingWord::kSets, .items = p.ParenthesizedList(ParseGroupingElement)};
  } else if (p.AtAny({Tok::kRollup, Tok::kCube}) && p.Peek(1) == Tok::kLeftParen &&
             p.ReadsAsKeyword()) {
    grouping.word = p.Advance().kind == Tok::kRollup ? GroupingWord::kRollup : GroupingWord::kCube;
    grouping.items = p.ParenthesizedList(ParseGroupingSet);
  } else {
    return nullptr;
  }
  return p.Make<SqlGrouping>(start, grouping);
}

const SqlNode* ParseGroupingElement(Parser& p) {
  const SqlNode* grouping = AcceptGrouping(p);
  return grouping != nullptr ? grouping : ParseGroupingSet(p);
}

const SqlNode* ParseGroupByItem(Parser& p) {
  if (const SqlNode* grouping = AcceptGrouping(p)) return grouping;
  if (p.At(Tok::kLeftParen, Tok::kRightParen) && p.Has(Feature::kEmptyGroupBy)) {
    return ParseParenthesizedSet(p);
  }
  if (p.At(Tok::kAll) && !p.IsName(Tok::kAll) && p.Has(Feature::kGroupByAllKeyword)) {
    return TakeWordAsName(p);
  }
  return ParseExpression(p);
}

}  // namespace

// GROUP BY [DISTINCT | ALL] items [WITH ROLLUP | WITH CUBE | GROUPING SETS (sets)]
const SqlGroupBy* AcceptGroupBy(Parser& p) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kGroup, Tok::kBy)) return nullptr;
  SqlGroupBy::Fields group_by;
  if (p.AtAny({Tok::kDistinct, Tok::kAll}) && p.Has(Feature::kGroupByQuantifier)) {
    group_by.distinct = p.Advance().kind == Tok::kDistinct;
  }
  group_by.items = WithoutKeyParentheses(p, p.CommaList(ParseGroupByItem));
  const Mark suffix = p.mark();
  if (!p.AtAny({Tok::kWith, Tok::kGrouping})) return p.Make<SqlGroupBy>(start, group_by);
  if (p.Accept(Tok::kWith, Tok::kRollup)) {
    group_by.suffix = GroupingWord::kRollup;
  } else if (p.Accept(Tok::kWith, Tok::kCube)) {
    group_by.suffix = GroupingWord::kCube;
  }
  // Hive ignores the sets after ROLLUP or CUBE.
  const bool has_suffix = group_by.suffix != GroupingWord::kNone;
  if ((!has_suffix || p.Has(Feature::kSetsAfterSuffix)) && p.Accept(Tok::kGrouping, Tok::kSets)) {
    if (!has_suffix) group_by.suffix = GroupingWord::kSets;
    group_by.sets = p.ParenthesizedList(ParseGroupingSet);
  }
  if (p.mark() != suffix) p.Require(Feature::kGroupBySuffixes, suffix);
  return p.Make<SqlGroupBy>(start, group_by);
}

}  // namespace aragonite

// Windows, their frames, and sort items.

#include "parser/grammar.h"

namespace aragonite {
namespace {

// {UNBOUNDED | offset} {PRECEDING | FOLLOWING}, CURRENT ROW
const SqlFrameBound* ParseFrameBound(Parser& p) {
  const Mark start = p.mark();
  SqlFrameBound::Fields bound;
  if (p.Accept(Tok::kCurrent, Tok::kRow)) {
    bound.word = BoundWord::kCurrentRow;
  } else if (p.Accept(Tok::kUnbounded, Tok::kPreceding)) {
    bound.word = BoundWord::kUnboundedPreceding;
  } else if (p.Accept(Tok::kUnbounded, Tok::kFollowing)) {
    bound.word = BoundWord::kUnboundedFollowing;
  } else {
    const bool is_plain =
        IsNumber(p.Peek()) && (p.Peek(1) == Tok::kPreceding || p.Peek(1) == Tok::kFollowing);
    if (!is_plain) p.Require(Feature::kComputedFrameOffsets, start);
    bound.offset = ParseExpression(p);
    bound.word = p.Accept(Tok::kPreceding) ? BoundWord::kPreceding : BoundWord::kFollowing;
    if (bound.word == BoundWord::kFollowing) p.Expect(Tok::kFollowing);
  }
  return p.Make<SqlFrameBound>(start, bound);
}

// EXCLUDE {CURRENT ROW | GROUP | TIES | NO OTHERS}
FrameExclusion ParseExclusion(Parser& p) {
  p.Require(Feature::kFrameExclusions, &p.Advance());
  if (p.Accept(Tok::kCurrent, Tok::kRow)) return FrameExclusion::kCurrentRow;
  if (p.Accept(Tok::kGroup)) return FrameExclusion::kGroup;
  if (p.Accept(Tok::kTies)) return FrameExclusion::kTies;
  p.Expect(Tok::kNo, Tok::kOthers);
  return FrameExclusion::kNoOthers;
}

// {ROWS | RANGE | GROUPS} {bound | BETWEEN bound AND bound} [exclusion]
const SqlWindowFrame* AcceptFrame(Parser& p) {
  const Mark start = p.mark();
  SqlWindowFrame::Fields frame;
  if (p.At(Tok::kGroups)) {
    p.Require(Feature::kGroupsFrames, &p.Advance());
    frame.unit = FrameWord::kGroups;
  } else if (p.Accept(Tok::kRange)) {
    frame.unit = FrameWord::kRange;
  } else if (!p.Accept(Tok::kRows)) {
    return nullptr;
  }
  const bool has_end = p.AcceptUnlessName(Tok::kBetween);
  frame.start = ParseFrameBound(p);
  // The grammar that takes only plain offsets also has no lone bound after the current row.
  if (!has_end && frame.start->word() > BoundWord::kCurrentRow &&
      !p.Has(Feature::kComputedFrameOffsets)) {
    p.Refuse("PARSE_SYNTAX_ERROR", p.mark()[-1].span,
             "a frame that starts with FOLLOWING needs BETWEEN and an end");
  }
  if (has_end) {
    p.Expect(Tok::kAnd);
    frame.end = ParseFrameBound(p);
  }
  if (p.At(Tok::kExclude)) frame.exclusion = ParseExclusion(p);
  return p.Make<SqlWindowFrame>(start, frame);
}

// After the `(` of a window.
bool AtWindowName(const Parser& p) {
  if (!p.IsName(p.Peek())) return false;
  if (p.Peek(1) == Tok::kRightParen) return true;
  return p.Has(Feature::kWindowRefinement) && p.Peek(1) != Tok::kBy &&
         !p.AtAny({Tok::kRows, Tok::kRange, Tok::kGroups});
}

// `standard` BY or its synonym. Returns the word taken, or null.
Mark AcceptKeysWord(Parser& p, Tok standard, Tok synonym) {
  const Mark word = p.mark();
  if (p.Accept(standard, Tok::kBy)) return word;
  if (!p.At(synonym) || !p.Accept(synonym, Tok::kBy)) return nullptr;
  p.Require(Feature::kDistributedWindows, word);
  return word;
}

// CLUSTER BY keys, or [{PARTITION | DISTRIBUTE} BY keys] [{ORDER | SORT} BY keys]
void ParseWindowKeys(Parser& p, SqlWindowSpec::Fields& spec) {
  const Mark partition =
      AcceptKeysWord(p, Tok::kPartition, p.At(Tok::kCluster) ? Tok::kCluster : Tok::kDistribute);
  if (partition != nullptr) spec.partition_by = p.CommaList(ParseExpression);
  if (partition != nullptr && partition->kind == Tok::kCluster) return;
  const Mark order = AcceptKeysWord(p, Tok::kOrder, Tok::kSort);
  if (order == nullptr) return;
  if (partition != nullptr &&
      (partition->kind == Tok::kPartition) != (order->kind == Tok::kOrder)) {
    p.Require(Feature::kMixedWindowClauses, order);
  }
  spec.order_by = p.CommaList(ParseSortItem);
}

// name AS spec
const SqlNamedWindow* ParseNamedWindow(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* name = ParseName(p);
  p.Expect(Tok::kAs);
  return p.Make<SqlNamedWindow>(start, {.name = name, .spec = ParseWindowSpec(p)});
}

}  // namespace

const SqlWindowSpec* ParseWindowSpec(Parser& p) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kLeftParen)) {
    const bool ends_at_hyphen = p.IsName(p.Peek()) && p.Has(Feature::kOperatorsAfterWindowNames);
    return p.Make<SqlWindowSpec>(start,
                                 {.name = ends_at_hyphen ? TakeWordAsName(p) : ParseName(p)});
  }
  SqlWindowSpec::Fields spec;
  if (AtWindowName(p)) spec.name = ParseName(p);
  ParseWindowKeys(p, spec);
  spec.frame = AcceptFrame(p);
  p.Expect(Tok::kRightParen);
  return p.Make<SqlWindowSpec>(start, spec);
}

const SqlList* AcceptWindowClause(Parser& p) {
  return p.Accept(Tok::kWindow) ? p.CommaList(ParseNamedWindow) : nullptr;
}

// expression [ASC | DESC] [NULLS {FIRST | LAST}]
const SqlSortItem* ParseSortItem(Parser& p) {
  const Mark start = p.mark();
  SqlSortItem::Fields item = {.expression = ParseExpression(p)};
  if (p.Accept(Tok::kAsc)) {
    item.direction = SortDirection::kAsc;
  } else if (p.Accept(Tok::kDesc)) {
    item.direction = SortDirection::kDesc;
  }
  if (p.Accept(Tok::kNulls)) {
    item.nulls = p.Accept(Tok::kFirst) ? NullOrder::kFirst : NullOrder::kLast;
    if (item.nulls == NullOrder::kLast) p.Expect(Tok::kLast);
  }
  return p.Make<SqlSortItem>(start, item);
}

}  // namespace aragonite

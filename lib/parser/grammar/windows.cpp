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
    bound.offset = ParseExpression(p);
    bound.word = p.Accept(Tok::kPreceding) ? BoundWord::kPreceding : BoundWord::kFollowing;
    if (bound.word == BoundWord::kFollowing) p.Expect(Tok::kFollowing);
  }
  return p.Make<SqlFrameBound>(start, bound);
}

// {ROWS | RANGE | GROUPS} {bound | BETWEEN bound AND bound}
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
  if (has_end) {
    p.Expect(Tok::kAnd);
    frame.end = ParseFrameBound(p);
  }
  return p.Make<SqlWindowFrame>(start, frame);
}

// After the `(` of a window.
bool AtWindowName(const Parser& p) {
  if (!p.IsName(p.Peek())) return false;
  if (p.Peek(1) == Tok::kRightParen) return true;
  return p.Has(Feature::kWindowRefinement) && p.Peek(1) != Tok::kBy &&
         !p.AtAny({Tok::kRows, Tok::kRange, Tok::kGroups});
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
  if (!p.Accept(Tok::kLeftParen)) return p.Make<SqlWindowSpec>(start, {.name = ParseName(p)});
  SqlWindowSpec::Fields spec;
  if (AtWindowName(p)) spec.name = ParseName(p);
  if (p.Accept(Tok::kPartition, Tok::kBy) || p.Accept(Tok::kDistribute, Tok::kBy)) {
    spec.partition_by = p.CommaList(ParseExpression);
  }
  if (p.Accept(Tok::kOrder, Tok::kBy) || p.Accept(Tok::kSort, Tok::kBy)) {
    spec.order_by = p.CommaList(ParseSortItem);
  } else if (spec.partition_by == nullptr && p.Accept(Tok::kCluster, Tok::kBy)) {
    spec.partition_by = p.CommaList(ParseExpression);
  }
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

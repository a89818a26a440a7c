#pragma once

#include "rel/rel_walk.h"

// What rules share for building projections and for looking through them.
namespace aragonite {

inline void PassThroughAll(const ColumnSet& columns, const RexBuilder& rex, Assignments& list) {
  for (const ColumnId id : columns) list.PassThrough(rex.Column(id));
}

// Has `definitions` replace each of `columns` by its value, unless it passes through.
inline void AddDefinitions(ColumnList columns, RexList values, Substitution& definitions) {
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] != values[i]) definitions.Add(columns[i], values[i]);
  }
}

inline RexList AsExpressions(Arena& arena, ColumnList columns) {
  ArenaVector<const RexNode*> expressions(arena, columns.size());
  for (const RexColumn* column : columns) expressions.push_back(column);
  return expressions.span();
}

// Whether the operator's expressions can stand in for its columns wherever those are read: none is
// volatile, holds a subquery, or is so high that repeated inlining could pass the limit.
inline bool CanInlineExpressions(const RelNode& node) {
  constexpr uint32_t kMaxHeight = 128;
  for (const RexNode* value : node.expressions()) {
    if (value->is_volatile() || value->has_subquery() || value->height() > kMaxHeight) return false;
  }
  return true;
}

}  // namespace aragonite

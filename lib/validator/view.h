#pragma once

#include <span>

#include "validator/validator.h"

// Reading views. A statement resolves the query of each view once, however often it is read.
namespace aragonite {

struct ExpandedView {
  const Table* view = nullptr;
  // Null while it is being resolved.
  const Namespace* query = nullptr;
  // The columns that the view has now, and each as an expression over the query's.
  std::span<const Field> fields;
  RexList values;
  // 1 and the greatest of the views that it reads, and 1 and their sum.
  uint32_t depth = 1;
  uint64_t expansions = 1;
};

struct ViewExpansions {
  explicit ViewExpansions(Arena& arena) : by_table(arena), all(arena), open(arena) {}

  ArenaMap<const Table*, ExpandedView*> by_table;
  ArenaVector<const ExpandedView*> all;
  // Those being resolved, from the outermost.
  ArenaVector<ExpandedView*> open;
};

// `view` has a query. What is wrong with it is reported at `reference`.
const ExpandedView& ExpandView(Validator& cx, const Table& view, SourceSpan reference);

// One mention of a table or a view, with no column in use yet.
Namespace* ReadTable(Validator& cx, const Table& table, SourceSpan reference);

// The mode that applies, which a setting may override.
ViewSchemaMode SchemaModeOf(const Dialect& dialect, const ViewDefinition& view);

}  // namespace aragonite

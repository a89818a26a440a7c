// The qualifiers that a query's columns keep for what follows it without a FROM in between: the
// next step of a pipe, the ORDER BY of a set operation, the query around a PIVOT.

#include "base/stack_guard.h"
#include "validator/query.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// The binding of each column; null for a column that is computed.
using Origins = std::span<const Binding*>;

void FindOriginsInBlock(Arena& arena, const SelectBlock& block, Origins origins) {
  ArenaMap<const RexNode*, const Binding*> origin_of(arena);
  for (const Binding& binding : block.bindings) {
    if (binding.qualifier.table.empty()) continue;
    for (const RexColumn* column : binding.source->columns) {
      if (column != nullptr) origin_of.Insert(column, &binding);
    }
  }
  for (size_t i = 0; i < origins.size() && i < block.items.size(); ++i) {
    const Binding* const* origin = origin_of.Find(block.items[i].value);
    if (origin != nullptr && !block.items[i].has_alias) origins[i] = *origin;
  }
}

void FindOrigins(Arena& arena, const Namespace& query, Origins origins) {
  CheckStack(query.span);
  const auto all_from = [&](Qualifier qualifier) {
    const Binding* binding = arena.New<Binding>(Binding{qualifier});
    for (const Binding*& origin : origins) origin = binding;
  };
  const auto all_from_table = [&](const TableName& name) {
    all_from({name.catalog, name.database, Name(name.name)});
  };
  if (query.kind == NamespaceKind::kSelect) {
    const auto& select = query.As<SelectNamespace>();
    if (select.block != nullptr) {
      FindOriginsInBlock(arena, *select.block, origins);
    } else if (select.from != nullptr && select.from->fields.size() == origins.size()) {
      FindOrigins(arena, *select.from, origins);
    }
  } else if (query.kind == NamespaceKind::kSetOperation) {
    FindOrigins(arena, *query.As<SetOperationNamespace>().inputs[0], origins);
  } else if (query.kind == NamespaceKind::kWith) {
    FindOrigins(arena, *query.As<WithNamespace>().body, origins);
  } else if (query.kind == NamespaceKind::kTable) {
    all_from_table(query.As<TableNamespace>().table->name());
  } else if (query.kind == NamespaceKind::kView) {
    all_from_table(query.As<ViewNamespace>().view->name());
  } else if (query.kind == NamespaceKind::kCte) {
    all_from({.table = query.As<CteNamespace>().definition->name});
  }
}

}  // namespace

std::span<const Binding> BindOutput(Validator& cx, Namespace& query) {
  const size_t count = UseAllColumns(cx.rex, query).size();
  const Origins origins = cx.arena.NewArray<const Binding*>(count);
  FindOrigins(cx.arena, query, origins);
  ArenaVector<Binding> bindings(cx.arena);
  for (size_t begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && origins[end] == origins[begin]) ++end;
    auto* run = NewNamespace<RenamedNamespace>(cx.arena, query.span);
    run->input = &query;
    run->fields = query.fields.subspan(begin, end - begin);
    run->columns = query.columns.subspan(begin, end - begin);
    bindings.push_back({origins[begin] != nullptr ? origins[begin]->qualifier : Qualifier(), run});
  }
  if (bindings.empty()) bindings.push_back({{}, &query});
  return bindings.span();
}

}  // namespace aragonite

// A query block: its clauses in order, and its select list.

#include <algorithm>

#include "base/failure.h"
#include "types/coercion.h"
#include "validator/expression.h"
#include "validator/generator.h"
#include "validator/names.h"
#include "validator/query.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

void ResolveItem(Validator& cx, const Scope& scope, const SqlNode& node) {
  SelectBlock& block = *scope.block;
  const auto* alias = node.TryAs<SqlAlias>();
  const SqlNode& expression = alias != nullptr ? alias->expression() : node;
  const size_t references_before = cx.outer_references.size();
  block.current_alias = alias;
  const RexNode* value = ResolveExpression(cx, scope, expression);
  block.current_alias = nullptr;

  const std::string_view name = alias != nullptr
                                    ? alias->name().name()
                                    : NameOfColumn(cx, expression, block.items.size(), &scope);
  const auto* column = value->TryAs<RexColumn>();
  const bool passes_through = column != nullptr &&
                              cx.outer_references.size() == references_before &&
                              (alias == nullptr || column->name() == name);
  AddSelectItem(cx, block, Name(name), {&expression, value, alias != nullptr}, passes_through);
}

void PublishItems(SelectBlock& block) {
  block.result.fields = block.fields.span();
  block.result.columns = block.columns.span();
  block.item_definition_count = block.definitions.size();
}

void CheckDistinctItems(const SelectBlock& block) {
  for (size_t i = 0; i < block.items.size(); ++i) {
    const DataType type = block.fields[i].type;
    if (!IsOrderable(type) && !type.Is(TypeKind::kCalendarInterval)) {
      Fail("UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE", block.items[i].source->span(),
           "DISTINCT cannot compare values of type ", FormatType(type));
    }
  }
}

Namespace* Finish(Validator& cx, SelectBlock& block) {
  if (!block.generators.empty()) CheckGenerators(block);
  block.result.generators = block.generators.span();
  if (block.is_aggregated()) ApplyAggregation(cx, block);
  block.result.definitions = block.definitions.span();
  block.result.order = block.order.span();
  return &block.result;
}

// Grouping sets may null a column under one of its names and keep it under another.
bool IsListedUnderOtherName(const SelectBlock& block, const RexColumn* column, Name name,
                            NameCase name_case) {
  if (!block.listed_columns.Contains(column->id())) return false;
  const auto* first = std::find(block.columns.begin(), block.columns.end(), column);
  return !block.fields[first - block.columns.begin()].name.Matches(name, name_case);
}

}  // namespace

const RexColumn* Define(Validator& cx, SelectBlock& block, std::string_view name,
                        const RexNode* value, const SqlNode* source) {
  const RexColumn* column = cx.rex.NewColumn(name, value->type());
  block.definitions.push_back({column, value, source});
  if (Reads(value, block.aggregate_columns)) block.aggregate_columns.Add(column->id());
  if (value->Is<RexWindow>() || Reads(value, block.window_columns))
    block.window_columns.Add(column->id());
  return column;
}

void AddSelectItem(Validator& cx, SelectBlock& block, Name name, const SelectItem& item,
                   bool is_own_column) {
  const RexColumn* column = is_own_column ? &item.value->As<RexColumn>() : nullptr;
  if (column == nullptr || IsListedUnderOtherName(block, column, name, cx.name_case)) {
    column = Define(cx, block, name.text(), item.value, item.source);
  }
  block.columns.push_back(column);
  block.listed_columns.Add(column->id());
  block.items.push_back(item);
  block.fields.push_back({name, item.value->type()});
}

void ResolveSelectList(Validator& cx, const Scope& scope, SqlListView<SqlNode> items) {
  SelectBlock& block = *scope.block;
  block.items.reserve(items.size());
  block.fields.reserve(items.size());
  block.columns.reserve(items.size());
  for (const SqlNode* item : items) {
    if (const auto* star = item->TryAs<SqlStar>()) {
      for (const auto& [name, value] : ExpandStar(cx, scope, *star)) {
        AddSelectItem(cx, block, name, {star, value}, value->Is<RexColumn>());
      }
    } else if (!ResolveGeneratorItem(cx, scope, *item)) {
      ResolveItem(cx, scope, *item);
    }
  }
  PublishItems(block);
}

Namespace* ResolveSelect(Validator& cx, const Scope& outer, const SqlSelect& select,
                         const SqlOrderedQuery* ordered) {
  if (ScriptOf(select) != nullptr) return ResolveTransform(cx, outer, select, ordered);
  if (select.stream()) FailNotImplemented(select.span(), "SELECT STREAM");
  if (!select.distinct_on().empty()) FailNotImplemented(select.span(), "DISTINCT ON");
  if (select.qualify() != nullptr) FailNotImplemented(select.qualify()->span(), "QUALIFY");
  if (select.group_by() != nullptr && select.group_by()->distinct()) {
    FailNotImplemented(select.group_by()->span(), "GROUP BY DISTINCT");
  }
  if (ordered != nullptr && !ordered->windows().empty()) {
    FailNotImplemented(ordered->span(), "WINDOW after a query");
  }
  auto* result =
      NewNamespace<SelectNamespace>(cx.arena, ordered != nullptr ? ordered->span() : select.span());
  FromClause from = {outer, cx.arena.New<ArenaVector<Binding>>(cx.arena)};
  if (select.from() != nullptr) result->from = ResolveFromItem(cx, from, *select.from());

  SelectBlock& block = *cx.arena.New<SelectBlock>(cx.arena, *result);
  block.named_windows = select.windows();
  Scope scope = outer.Nested(Clause::kSelect, from.bindings->span());
  scope.block = &block;
  cx.Record(scope, "select", result->span);

  if (select.where() != nullptr)
    result->where = ResolveCondition(cx, scope.In(Clause::kWhere), *select.where());
  ResolveSelectList(cx, scope, select.items());
  if (select.group_by() != nullptr)
    ResolveGroupBy(cx, scope.In(Clause::kGroupBy), *select.group_by());
  if (select.having() != nullptr && select.group_by() == nullptr &&
      cx.settings.dialect.Has(Feature::kLegacyHavingAsWhere)) {
    FailNotImplemented(select.having()->span(), "HAVING as WHERE");
  }
  if (select.having() != nullptr) ResolveHaving(cx, scope.In(Clause::kHaving), *select.having());
  result->distinct = select.distinct();
  if (select.distinct()) CheckDistinctItems(block);
  ResolveHints(cx, scope.In(Clause::kOrderBy), select.hints());
  if (ordered != nullptr) ResolveOrderAndLimit(cx, scope.In(Clause::kOrderBy), *ordered);
  return Finish(cx, block);
}

Namespace* ResolveOrderedQuery(Validator& cx, const Scope& outer, const SqlOrderedQuery& query) {
  if (const auto* select = query.body().TryAs<SqlSelect>())
    return ResolveSelect(cx, outer, *select, &query);

  // Any other body is sorted as `SELECT * FROM body` would be.
  auto* result = NewNamespace<SelectNamespace>(cx.arena, query.span());
  Binding& input = *cx.arena.New<Binding>();
  if (const auto* table = query.body().TryAs<SqlTableQuery>()) {
    input = ResolveRelation(cx, outer, table->name());
  } else {
    input.source = ResolveQuery(cx, outer, query.body());
    if (const auto* alias = query.body().TryAs<SqlTableAlias>())
      input.qualifier.table = Name(alias->name().name());
  }
  result->from = input.source;

  SelectBlock& block = *cx.arena.New<SelectBlock>(cx.arena, *result);
  Scope scope = outer.Nested(Clause::kOrderBy, {&input, 1});
  scope.block = &block;
  cx.Record(scope, "order by", query.span());
  for (uint32_t i = 0; i < input.source->fields.size(); ++i) {
    AddSelectItem(cx, block, input.source->fields[i].name,
                  {&query.body(), UseBoundColumn(cx, scope, *input.source, i)}, true);
  }
  PublishItems(block);
  ResolveOrderAndLimit(cx, scope, query);
  return Finish(cx, block);
}

}  // namespace aragonite

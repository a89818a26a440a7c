// ORDER BY, LIMIT and OFFSET.

#include <charconv>

#include "base/failure.h"
#include "rex/evaluate.h"
#include "rex/rex_walk.h"
#include "types/coercion.h"
#include "validator/expression.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// Finds the output column of an expression that the select list has too.
class ItemColumns {
 public:
  ItemColumns(Arena& arena, const SelectBlock& block) : column_of_(arena) {
    for (const RexColumn* column : block.columns) column_of_.Insert(column, column);
    for (size_t i = 0; i < block.items.size(); ++i)
      column_of_.Insert(block.items[i].value, block.columns[i]);
  }

  [[nodiscard]] const RexColumn* Find(const RexNode* value) const {
    const RexColumn* const* column = column_of_.Find(value);
    return column != nullptr ? *column : nullptr;
  }

 private:
  ArenaMap<const RexNode*, const RexColumn*> column_of_;
};

// After DISTINCT only the output is left to sort by.
const RexNode* OverDistinctOutput(Validator& cx, const SelectBlock& block, const ItemColumns& items,
                                  const RexNode* value, const SqlNode& source) {
  value = RewriteTopDown(cx.rex, value,
                         [&](const RexNode* node) -> const RexNode* { return items.Find(node); });
  for (const ColumnId id : value->columns()) {
    const RexColumn* column = cx.rex.Column(id);
    const bool own = block.input_columns.Contains(id) || block.aggregate_columns.Contains(id) ||
                     block.window_columns.Contains(id);
    if (own && items.Find(column) != column) {
      FailAtUseOf(cx, block, &source, column, "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                  "must be in the select list to sort a SELECT DISTINCT by it");
    }
  }
  return value;
}

const RexNode* ResolveSortValue(Validator& cx, const Scope& scope, const ItemColumns& items,
                                const SqlNode& source, bool by_position = true) {
  SelectBlock& block = *scope.block;
  if (const auto ordinal = OrdinalOf(source);
      ordinal && by_position && cx.dialect.Has(Feature::kOrderByOrdinal)) {
    if (*ordinal < 1 || *ordinal > static_cast<int64_t>(block.columns.size())) {
      Fail("ORDER_BY_POS_OUT_OF_RANGE", source.span(), "the select list has no item ", *ordinal,
           "; it has ", block.columns.size());
    }
    return block.columns[*ordinal - 1];
  }
  const size_t references_before = cx.outer_references.size();
  const RexNode* value = ResolveExpression(cx, scope, source);
  if (const RexColumn* column = items.Find(value)) return column;
  if (block.result.distinct) return OverDistinctOutput(cx, block, items, value, source);
  if (value->Is<RexColumn>() && cx.outer_references.size() == references_before) return value;
  return Define(cx, block, "sort_key", value, &source);
}

}  // namespace

RexList ResolveKeysOverOutput(Validator& cx, const Scope& scope,
                              std::span<const SqlNode* const> keys) {
  const ItemColumns items(cx.arena, *scope.block);
  ArenaVector<const RexNode*> values(cx.arena, keys.size());
  for (const SqlNode* key : keys)
    values.push_back(ResolveSortValue(cx, scope, items, *key, /*by_position=*/false));
  return values.span();
}

int64_t ResolveRowCount(Validator& cx, const Scope& scope, const SqlNode& source,
                        std::string_view clause) {
  const RexNode* count = ResolveExpression(cx, scope, source);
  if (!count->is_constant())
    Fail("INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE", source.span(), clause, " needs a constant");
  const DataType type = count->type();
  if (cx.dialect.Has(Feature::kWideRowCounts) ? !type.is_integral() : !type.Is(TypeKind::kInt)) {
    Fail("INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE", source.span(), clause, " needs an int, not ",
         FormatType(type));
  }
  const Value value = EvaluateConstant(cx.rex, count);
  if (value.is_null())
    Fail("INVALID_LIMIT_LIKE_EXPRESSION.IS_NULL", source.span(), clause, " cannot be NULL");
  if (value.as_int() < 0)
    Fail("INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", source.span(), clause, " cannot be negative");
  return value.as_int();
}

std::optional<int64_t> OrdinalOf(const SqlNode& node) {
  const auto* literal = node.TryAs<SqlLiteral>();
  if (literal == nullptr || literal->literal_kind() != LiteralKind::kNumber) return std::nullopt;
  const char* end = literal->text().data() + literal->text().size();
  int32_t ordinal = 0;
  const auto [stop, error] = std::from_chars(literal->text().data(), end, ordinal);
  if (error != std::errc() || stop != end) return std::nullopt;
  return ordinal;
}

const RexSortKey* MakeSortKey(Validator& cx, const RexNode* value, const SqlSortItem& item) {
  if (!IsOrderable(value->type())) {
    Fail("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", item.span(), "values of type ",
         FormatType(value->type()), " cannot be sorted");
  }
  const bool descending = item.direction() == SortDirection::kDesc;
  const bool nulls_first = item.nulls() == NullOrder::kDefault
                               ? cx.dialect.Has(Feature::kNullsSortLow) != descending
                               : item.nulls() == NullOrder::kFirst;
  return cx.rex.SortKey(value, {descending, nulls_first});
}

void ResolveOrderAndLimit(Validator& cx, const Scope& scope, const SqlOrderedQuery& query) {
  ResolveDistribution(cx, scope, query);
  if (!query.windows().empty()) FailNotImplemented(query.span(), "WINDOW after a query");
  if (query.with_ties()) FailNotImplemented(query.span(), "WITH TIES");
  SelectBlock& block = *scope.block;
  const SqlListView<SqlSortItem> keys =
      query.sort_by().empty() ? query.order_by() : query.sort_by();
  if (!keys.empty()) {
    const ItemColumns items(cx.arena, block);
    for (const SqlSortItem* item : keys) {
      block.order.push_back(
          MakeSortKey(cx, ResolveSortValue(cx, scope, items, item->expression()), *item));
    }
  }
  const Scope counts = scope.In(Clause::kLimit);
  if (query.limit() != nullptr)
    block.result.limit = ResolveRowCount(cx, counts, *query.limit(), "LIMIT");
  if (query.offset() != nullptr)
    block.result.offset = ResolveRowCount(cx, counts, *query.offset(), "OFFSET");
}

}  // namespace aragonite

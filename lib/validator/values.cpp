// VALUES.

#include "base/counted.h"
#include "base/failure.h"
#include "types/coercion.h"
#include "validator/expression.h"
#include "validator/query.h"

namespace aragonite {
namespace {

// `row` is a reference into the list, so that a single value can be a list of one.
std::span<const SqlNode* const> CellsOf(const SqlNode* const& row) {
  return row->Is<SqlRow>() ? row->As<SqlRow>().values().nodes() : std::span(&row, 1);
}

// Unlike UNION, VALUES does not convert a string to the type of the other rows.
bool MixesStrings(DataType a, DataType b) {
  return a.is_string() != b.is_string() && !a.Is(TypeKind::kNull) && !b.Is(TypeKind::kNull);
}

}  // namespace

Namespace* ResolveValues(Validator& cx, const Scope& outer, const SqlValues& values) {
  const Scope scope = outer.Nested(Clause::kValues);
  const std::span<const SqlNode* const> rows = values.rows().nodes();
  const size_t width = CellsOf(rows[0]).size();
  const std::span<Field> fields = cx.arena.NewArray<Field>(width);
  ArenaVector<const RexNode*> cells(cx.arena);

  for (const SqlNode* const& row : rows) {
    const std::span<const SqlNode* const> written = CellsOf(row);
    if (written.size() != width) {
      Fail("INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH", row->span(), "this row has ",
           Counted(written.size(), "value"), ", but the first has ", width);
    }
    for (size_t i = 0; i < width; ++i) {
      const auto* alias = written[i]->TryAs<SqlAlias>();
      cells.push_back(
          ResolveExpression(cx, scope, alias != nullptr ? alias->expression() : *written[i]));
      const DataType type = cells.back()->type();
      const auto common =
          CommonType(cx.arena, fields[i].type, type, cx.dialect.coercion, cx.name_case);
      if (!common || MixesStrings(fields[i].type, type)) {
        Fail("INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE", written[i]->span(),
             "column ", i + 1, " of VALUES is ", FormatType(fields[i].type),
             " in earlier rows and ", FormatType(type), " here");
      }
      fields[i].type = *common;
    }
  }
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = Coerce(cx, cells[i], fields[i % width].type);
  for (size_t i = 0; i < width; ++i) fields[i].name = Name(cx.arena.Copy(Concat("col", i + 1)));

  auto* result = NewNamespace<ValuesNamespace>(cx.arena, values.span());
  result->row_count = rows.size();
  result->cells = cells.span();
  result->fields = fields;
  result->columns = cx.arena.NewArray<const RexColumn*>(width);
  UseAllColumns(cx.rex, *result);
  return result;
}

}  // namespace aragonite

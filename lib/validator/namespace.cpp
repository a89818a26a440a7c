#include "validator/namespace.h"

#include "types/coercion.h"

namespace aragonite {

const RexColumn* UseColumn(RexBuilder& rex, Namespace& source, size_t position) {
  const RexColumn*& column = source.columns[position];
  if (column == nullptr) {
    const Field& field = source.fields[position];
    column = rex.NewColumn(field.name.text(), WithPlainStrings(rex.arena(), field.type));
  }
  return column;
}

ColumnList UseAllColumns(RexBuilder& rex, Namespace& source) {
  for (size_t i = 0; i < source.columns.size(); ++i) UseColumn(rex, source, i);
  return source.columns;
}

void FindFields(Arena& arena, Namespace& source, Name name, NameCase name_case,
                FunctionRef<void(uint32_t)> found) {
  if (source.kind == NamespaceKind::kTable) {
    const uint32_t position = source.As<TableNamespace>().table->FindColumn(name, name_case);
    if (position != Table::kNoColumn) found(position);
    return;
  }
  constexpr size_t kMostToScan = 24;
  const std::span<const Field> fields = source.fields;
  if (fields.size() <= kMostToScan) {
    for (uint32_t i = 0; i < fields.size(); ++i) {
      if (fields[i].name.Matches(name, name_case)) found(i);
    }
    return;
  }
  if (!source.index.built()) {
    source.index = NameIndex(arena, fields.size(), [&](uint32_t i) { return fields[i].name; });
  }
  for (uint32_t i = source.index.First(name); i != NameIndex::kEnd; i = source.index.Next(i)) {
    if (fields[i].name.Matches(name, name_case)) found(i);
  }
}

}  // namespace aragonite

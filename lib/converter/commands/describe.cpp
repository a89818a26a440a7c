// DESCRIBE of a table, a column, a query and a database.

#include <algorithm>

#include "base/failure.h"
#include "converter/commands/catalog.h"
#include "rel/operations/inspection.h"
#include "types/coercion.h"
#include "validator/definitions/columns.h"
#include "validator/definitions/declared_fields.h"
#include "validator/definitions/objects.h"
#include "validator/definitions/partitions.h"
#include "validator/definitions/view.h"
#include "validator/names.h"
#include "validator/query.h"

namespace aragonite {
namespace {

DescribeTableCommand* NewDescription(Validator& cx, const SqlNode& statement) {
  auto* command = NewOperation<DescribeTableCommand>(cx.arena, statement.span());
  const std::span<Field> columns = TextColumns(cx.arena, {"col_name", "data_type", "comment"});
  columns.back().nullable = true;
  command->columns = columns;
  return command;
}

// Hive calls the insides of a collection $elem$, $key$ and $value$.
const Field* FindInside(const Validator& cx, DataType type, std::string_view step) {
  const std::span<const Field> fields = type.fields();
  if (type.Is(TypeKind::kArray)) return step == "$elem$" ? fields.data() : nullptr;
  if (type.Is(TypeKind::kMap) && step == "$value$") return &fields[1];
  if (type.Is(TypeKind::kMap)) return step == "$key$" ? fields.data() : nullptr;
  const auto found = std::find_if(fields.begin(), fields.end(), [&](const Field& field) {
    return field.name.Matches(Name(step), cx.name_case);
  });
  return found != fields.end() ? &*found : nullptr;
}

Column ResolveDescribedColumn(const Validator& cx, const TableDefinition& table,
                              const SqlIdentifier& name) {
  const auto refuse = [&] {
    Fail("COLUMN_NOT_FOUND", name.span(), Quoted(table.name.name), " has no column ",
         Quoted(JoinParts(name.parts())));
  };
  std::span<const SqlNamePart> parts = name.parts();
  // The longest of catalog.database.table that stands before a column.
  const std::string_view qualifier[] = {table.name.catalog, table.name.database, table.name.name};
  for (size_t length = std::min<size_t>(3, parts.size() - 1); length > 0; --length) {
    const auto is_same = [&](const SqlNamePart& part, std::string_view stored) {
      return StoredName(cx, part.text) == stored;
    };
    const std::span<const SqlNamePart> first = parts.first(length);
    if (!std::equal(first.begin(), first.end(), std::end(qualifier) - length, is_same)) continue;
    parts = parts.subspan(length);
    break;
  }
  const std::optional<uint32_t> position = FindColumn(cx, table.columns, parts[0].text);
  if (!position) refuse();
  Column column = table.columns[position.value_or(0)];
  column.name = parts[0].text;
  if (parts.size() > 1 && !cx.dialect.Has(Feature::kSerdeTables)) {
    Fail("INVALID_STATEMENT_OR_CLAUSE", name.span(), "a field of a column cannot be described");
  }
  for (const SqlNamePart& step : parts.subspan(1)) {
    const Field* field = FindInside(cx, column.type, step.text);
    if (field == nullptr) refuse();
    column = {std::string(step.text), field->type};
  }
  return column;
}

}  // namespace

const Operation* ConvertDescribeTable(Validator& cx, const SqlDescribe& statement) {
  if (cx.dialect.Has(Feature::kShowWithLike)) {
    FailNotImplemented(statement.span(), "this form of DESCRIBE");
  }
  DescribeTableCommand* command = NewDescription(cx, statement);
  command->table = WithCurrentColumns(cx, ResolveTable(cx, IdentifierOf(statement.name())));
  const TableDefinition& table = command->table;
  command->details = table.name.name;
  command->extended = statement.detail() == DescribeDetail::kExtended ||
                      statement.detail() == DescribeDetail::kFormatted;
  command->as_json = statement.as_json();
  if (const SqlPartitionSpec* spec = statement.partition()) {
    if (table.is_view() && table.partition_column_count == 0) {
      Fail("FORBIDDEN_OPERATION", spec->span(), "the view ", Quoted(table.name.name),
           " has no partitions");
    }
    command->partition = ResolvePartition(cx, table, *spec);
  }
  if (statement.as_json()) command->columns = TextColumns(cx.arena, {"json_metadata"});
  if (statement.column() != nullptr) {
    command->column = ResolveDescribedColumn(cx, table, *statement.column());
    command->columns = TextColumns(cx.arena, {"info_name", "info_value"});
  }
  return command;
}

const Operation* ConvertDescribeDatabase(Validator& cx, const SqlDescribe& statement) {
  auto* command = NewOperation<DescribeDatabaseCommand>(cx.arena, statement.span());
  command->database = ResolveDatabase(cx, &statement.name());
  command->details = command->database.name;
  command->extended = statement.detail() != DescribeDetail::kPlain;
  command->columns = TextColumns(cx.arena, {"info_name", "info_value"});
  return command;
}

const Operation* Convert(Converter& converter, const SqlDescribeQuery& statement) {
  Validator& cx = converter.validator;
  DescribeTableCommand* command = NewDescription(cx, statement);
  command->table.columns =
      ColumnsOf(DeclaredFields(cx.arena, *ResolveQuery(cx, Scope(), statement.query())));
  for (Column& column : command->table.columns) {
    column.type = WithPlainStrings(cx.arena, column.type);
  }
  return command;
}

}  // namespace aragonite

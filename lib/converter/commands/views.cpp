// CREATE VIEW and ALTER VIEW.

#include <memory>
#include <utility>

#include "base/failure.h"
#include "converter/commands/catalog.h"
#include "rel/operations/tables.h"
#include "validator/definitions/alter.h"
#include "validator/definitions/columns.h"
#include "validator/definitions/objects.h"
#include "validator/definitions/storage.h"
#include "validator/definitions/view.h"
#include "validator/names.h"

namespace aragonite {
namespace {

CreateViewCommand* NewCreation(Validator& cx, const SqlNode& name, Lifetime lifetime) {
  auto* command = NewOperation<CreateViewCommand>(cx.arena, name.span());
  command->table.name = NewTableName(cx, name, lifetime);
  command->table.kind = TableKind::kView;
  command->details = command->table.name.name;
  return command;
}

// Hive's partition columns of a view are the last that it has.
void ResolveViewPartitioning(Validator& cx, SqlListView<SqlIdentifier> names,
                             TableDefinition& view) {
  for (size_t i = 0; i < names.size(); ++i) {
    const uint32_t position = ResolveLayoutColumn(cx, view, *names[i], "partition");
    if (position == 0 || position + names.size() != view.columns.size() + i) {
      Fail("INVALID_STATEMENT_OR_CLAUSE", names[i]->span(),
           "the partition columns of a view must be its last columns, in order, and not all");
    }
  }
  view.partition_column_count = static_cast<uint32_t>(names.size());
}

void SetSchemaMode(Validator& cx, const SqlSetSchemaBinding& action, TableDefinition& view) {
  auto changed = std::make_shared<ViewDefinition>(*view.view);
  changed->mode = ResolveSchemaMode(cx, action.binding(), action.span());
  view.view = std::move(changed);
}

}  // namespace

const Operation* Convert(Converter& converter, const SqlCreateView& statement) {
  Validator& cx = converter.validator;
  if (statement.recursive() || statement.check() != CheckOption::kNone) {
    FailNotImplemented(statement.span(), "a view that is RECURSIVE or has a CHECK OPTION");
  }
  CreateViewCommand* command = NewCreation(cx, statement.name(), statement.lifetime());
  command->if_not_exists = statement.if_not_exists();
  command->replace = statement.or_replace();
  TableDefinition& view = command->table;
  const ViewSchemaMode mode = view.is_temporary()
                                  ? ViewSchemaMode::kBinding
                                  : ResolveSchemaMode(cx, statement.binding(), statement.span());
  DefineViewQuery(cx, view, statement.query(), statement.columns(), mode);
  if (command->replace) RefuseViewCycle(cx, view, statement.query().span());
  ResolveViewPartitioning(cx, statement.partitioned_on(), view);
  ResolveProperties(cx, statement.properties(), view.properties);
  if (statement.comment() != nullptr) view.comment = statement.comment()->text();
  if (statement.collation() != nullptr) view.collation = ResolveCollation(*statement.collation());
  return command;
}

const Operation* Convert(Converter& converter, const SqlCreateViewUsing& statement) {
  Validator& cx = converter.validator;
  CreateViewCommand* command = NewCreation(cx, statement.name(), statement.lifetime());
  command->replace = statement.or_replace();
  TableDefinition& view = command->table;
  view.provider = ResolveProvider(cx, statement.provider());
  ResolveProperties(cx, statement.options(), view.options);
  if (statement.columns().empty()) {
    FailNotImplemented(statement.span(), "taking a view's columns from its data");
  }
  for (const SqlColumnDefinition* written : statement.columns()) {
    Column& column = view.columns.emplace_back(ResolveColumn(cx, *written));
    column.nullable = true;
    CheckColumnIsStorable(cx, view, column, written->span());
  }
  CheckColumnNamesDiffer(cx, view.columns, statement.span(), statement.columns().nodes());
  return command;
}

const Operation* ConvertAlterView(Validator& cx, const SqlAlterObject& statement) {
  const SourceSpan span = statement.name().span();
  if (statement.if_exists() && FindTable(cx, IdentifierOf(statement.name())) == nullptr) {
    return NewOperation<AlterTableCommand>(cx.arena, span);
  }
  const SqlNode& action = statement.action();
  const auto* attribute = action.TryAs<SqlSetAttribute>();
  const bool sets_query = attribute != nullptr && attribute->word() == AttributeWord::kQuery;
  const auto* binding = action.TryAs<SqlSetSchemaBinding>();
  const Table& view =
      ResolveView(cx, statement.name(), "ALTER VIEW", !sets_query && binding == nullptr);
  if (view.definition().is_temporary() && !sets_query && !action.Is<SqlRenameTo>()) {
    Fail(binding != nullptr ? "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE"
                            : "EXPECT_PERMANENT_VIEW_NOT_TEMP",
         span, "this needs a permanent view, but ", Quoted(view.name().name), " is temporary");
  }
  TableAlteration alteration = {binding != nullptr ? WithCurrentColumns(cx, view)
                                                   : view.definition()};
  TableDefinition& changed = alteration.table;
  if (sets_query) {
    const ViewSchemaMode mode =
        changed.view != nullptr ? changed.view->mode : ViewSchemaMode::kBinding;
    changed.partition_column_count = 0;
    changed.partitions.clear();
    DefineViewQuery(cx, changed, attribute->value(), SqlListView<SqlViewColumn>(nullptr), mode);
    RefuseViewCycle(cx, changed, attribute->value().span());
  } else if (binding != nullptr) {
    SetSchemaMode(cx, *binding, changed);
  } else {
    AlterTable(cx, alteration, action);
  }
  return MakeAlteration(cx, span, view, std::move(changed));
}

}  // namespace aragonite

// CREATE TABLE and ALTER TABLE ADD CONSTRAINT.

#include <algorithm>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "base/counted.h"
#include "base/failure.h"
#include "converter/command.h"
#include "rel/operations/tables.h"
#include "validator/data_type.h"
#include "validator/definitions/table.h"
#include "validator/names.h"

namespace aragonite {
namespace {

void CheckNamesDiffer(Validator& cx, std::span<const Field> fields,
                      std::span<const SqlColumnDefinition* const> written) {
  const NameIndex index(cx.arena, fields.size(), [&](uint32_t i) { return fields[i].name; });
  for (uint32_t i = 0; i < fields.size(); ++i) {
    for (uint32_t earlier = index.First(fields[i].name); earlier < i;
         earlier = index.Next(earlier)) {
      if (!fields[earlier].name.Matches(fields[i].name, cx.name_case)) continue;
      Fail("COLUMN_ALREADY_EXISTS", written[i]->name().span(), "the table has a column ",
           Quoted(fields[i].name.text()), " already");
    }
  }
}

// The table that a constraint is for, which may be one that is being created.
struct ConstrainedTable {
  const TableDefinition& definition;
  std::span<const Field> fields;
};

void ResolveReference(Validator& cx, const SqlConstraint& written, Constraint& constraint) {
  constraint.referenced_table = QualifyTableName(cx, *written.referenced_table());
  for (const SqlIdentifier* name : written.referenced_columns())
    constraint.referenced_columns.emplace_back(name->name());
  if (!written.referenced_columns().empty() &&
      written.referenced_columns().size() != constraint.columns.size()) {
    Fail("NUM_COLUMNS_MISMATCH", written.span(), "the foreign key has ",
         Counted(constraint.columns.size(), "column"), ", but refers to ",
         written.referenced_columns().size());
  }
}

std::string DefaultName(const TableDefinition& table, const Constraint& constraint) {
  if (constraint.kind == ConstraintKind::kPrimaryKey) return Concat(table.name.name, "_pk");
  return Concat(table.name.name, constraint.kind == ConstraintKind::kUnique ? "_uniq_" : "_fk_",
                table.constraints.size() + 1);
}

// `columns` has the column whose definition holds the constraint, if one does.
Constraint ResolveConstraint(Validator& cx, const ConstrainedTable& table,
                             const SqlConstraint& written, std::vector<uint32_t> columns) {
  if (written.word() > ConstraintWord::kForeignKey) {
    FailNotImplemented(written.span(), Concat("a ", Spelling(written.word()), " constraint"));
  }
  for (const SqlConstraintOption* option : written.options()) {
    if (option->word() != ConstraintOptionWord::kNoValidate) {
      FailNotImplemented(option->span(), Concat("a constraint with ", Spelling(option->word())));
    }
  }
  constexpr ConstraintKind kKinds[] = {ConstraintKind::kPrimaryKey, ConstraintKind::kUnique,
                                       ConstraintKind::kForeignKey};
  Constraint constraint = {.name = "",
                           .kind = kKinds[static_cast<size_t>(written.word())],
                           .columns = std::move(columns)};
  for (const SqlIdentifier* name : written.columns())
    constraint.columns.push_back(ResolveColumnPosition(cx, table.fields, *name));
  if (constraint.kind == ConstraintKind::kForeignKey) ResolveReference(cx, written, constraint);
  constraint.name = written.name() != nullptr ? std::string(written.name()->name())
                                              : DefaultName(table.definition, constraint);
  constraint.rely = written.reliance() == Reliance::kDefault
                        ? cx.dialect.Has(Feature::kReliedConstraints)
                        : written.reliance() == Reliance::kRely;

  for (const Constraint& other : table.definition.constraints) {
    if (EqualsIgnoringCase(other.name, constraint.name)) {
      Fail("CONSTRAINT_ALREADY_EXISTS", written.span(), "the table has a constraint ",
           Quoted(other.name), " already");
    }
    if (other.kind == ConstraintKind::kPrimaryKey && constraint.kind == other.kind) {
      Fail("MULTIPLE_PRIMARY_KEYS", written.span(), "the table has a primary key already");
    }
  }
  return constraint;
}

// Refuses the first child of `node` that is none of `stored`.
void RefuseOtherClauses(const SqlNode& node, std::initializer_list<const SqlNode*> stored,
                        std::string_view what) {
  for (const SqlNode* clause : node.children()) {
    if (clause != nullptr && std::find(stored.begin(), stored.end(), clause) == stored.end()) {
      FailNotImplemented(clause->span(), what);
    }
  }
}

// The catalog has no place for these yet, and they must not be dropped.
void RefuseWhatIsNotStored(const SqlCreateTable& table) {
  if (table.replace() || table.temporary() || table.external() ||
      table.word() != TableWord::kPlain || table.on_commit() != OnCommit::kDefault) {
    FailNotImplemented(table.span(), "this form of CREATE TABLE");
  }
  RefuseOtherClauses(table,
                     {&table.name(), table.elements().node(), table.provider(), table.query()},
                     "this clause of CREATE TABLE");
  for (const SqlNode* element : table.elements()) {
    if (element->Is<SqlConstraint>()) continue;
    const auto* column = element->TryAs<SqlColumnDefinition>();
    if (column == nullptr || column->name().parts().size() > 1) {
      FailNotImplemented(element->span(), "this element of a table");
    }
    RefuseOtherClauses(
        *column,
        {&column->name(), &column->type(), column->comment(), column->constraints().node()},
        "a column with a default or generated value");
  }
}

}  // namespace

TableDefinition DefineTable(Validator& cx, const SqlCreateTable& statement,
                            std::span<const Field> query_columns) {
  RefuseWhatIsNotStored(statement);
  TableDefinition table;
  table.name = QualifyTableName(cx, IdentifierOf(statement.name()));
  if (statement.provider() != nullptr)
    table.provider = AsciiLower(JoinParts(statement.provider()->parts()));

  ArenaVector<const SqlColumnDefinition*> written(cx.arena);
  ArenaVector<Field> fields(cx.arena);
  for (const SqlNode* element : statement.elements()) {
    const auto* column = element->TryAs<SqlColumnDefinition>();
    if (column == nullptr) continue;
    written.push_back(column);
    fields.push_back({Name(column->name().name()), ResolveType(cx, column->type())});
    table.columns.push_back(
        {std::string(column->name().name()), fields.back().type, !column->not_null()});
    if (column->comment() != nullptr) table.columns.back().comment = column->comment()->text();
  }
  for (const Field& field : query_columns)
    table.columns.push_back({std::string(field.name.text()), field.type});
  if (table.columns.empty())
    Fail("UNABLE_TO_INFER_SCHEMA", statement.span(), "a table needs at least one column");
  CheckNamesDiffer(cx, fields.span(), written.span());

  const ConstrainedTable constrained = {table, fields.span()};
  for (uint32_t i = 0; i < written.size(); ++i) {
    for (const SqlConstraint* constraint : written[i]->constraints())
      table.constraints.push_back(ResolveConstraint(cx, constrained, *constraint, {i}));
  }
  for (const SqlNode* element : statement.elements()) {
    if (const auto* constraint = element->TryAs<SqlConstraint>())
      table.constraints.push_back(ResolveConstraint(cx, constrained, *constraint, {}));
  }
  return table;
}

const Operation* Convert(Converter& cx, const SqlCreateTable& statement) {
  if (statement.query() != nullptr) FailNotImplemented(statement.span(), "CREATE TABLE AS");
  auto* command = NewOperation<CreateTableCommand>(cx.arena, statement.name().span());
  command->if_not_exists = statement.if_not_exists();
  command->table = DefineTable(cx.validator, statement);
  command->details = command->table.name.name;
  return command;
}

const Operation* Convert(Converter& converter, const SqlAlterTable& statement) {
  Validator& cx = converter.validator;
  const auto* add = statement.actions()[0]->TryAs<SqlAddConstraint>();
  if (add == nullptr || statement.actions().size() > 1 || statement.if_exists()) {
    FailNotImplemented(statement.actions().node()->span(), "this form of ALTER TABLE");
  }
  const Table& table = ResolveTable(cx, IdentifierOf(statement.name()));
  auto* command = NewOperation<AddConstraintCommand>(cx.arena, statement.name().span());
  command->table = table.name();
  command->details = table.name().name;
  command->constraint =
      ResolveConstraint(cx, {table.definition(), table.fields()}, add->constraint(), {});
  return command;
}

}  // namespace aragonite

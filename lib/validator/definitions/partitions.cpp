#include "validator/definitions/partitions.h"

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "rex/evaluate.h"
#include "types/cast.h"
#include "types/coercion.h"
#include "types/value_text.h"
#include "validator/definitions/alter.h"
#include "validator/definitions/columns.h"
#include "validator/definitions/objects.h"
#include "validator/expression.h"

namespace aragonite {
namespace {

// column op value
struct Condition {
  // Among the partition columns.
  uint32_t position;
  BinaryOperator op;
  std::optional<std::string> value;
};

// One spelling for each value: 02 and '2' are both 2 in a column of integers.
std::optional<std::string> ResolveValue(Validator& cx, const Column& column, const SqlNode& node) {
  const auto* literal = node.TryAs<SqlLiteral>();
  std::string text;
  if (literal != nullptr && literal->literal_kind() == LiteralKind::kNumber) {
    text = literal->text();
  } else {
    const RexNode* resolved = ResolveExpression(cx, Scope().In(Clause::kValues), node);
    if (!resolved->is_constant()) {
      Fail("INVALID_PARTITION_VALUE", node.span(), "the value of a partition must be a constant");
    }
    const Value constant = EvaluateConstant(cx.rex, resolved);
    if (constant.is_null()) return std::nullopt;
    text = FormatValue(constant, resolved->type(), cx.settings.zone);
  }
  if (text == kNullPartitionValue) return std::nullopt;
  if (text.empty()) {
    Fail("INVALID_PARTITION_VALUE", node.span(), "the value of a partition cannot be empty");
  }
  if (column.type.is_string()) return text;
  const RexNode* string = cx.rex.Literal(TypeKind::kString, Value::Bytes(cx.arena.Copy(text)));
  const std::optional<Value> value =
      TryEvaluate(cx.rex, cx.rex.Cast(string, column.type, CastMode::kStrict));
  if (value) return FormatValue(*value, column.type, cx.settings.zone);
  Fail("CAST_INVALID_INPUT", node.span(), Quoted(text), " is no value of the partition column ",
       Quoted(column.name), ", which is ", FormatType(column.type));
}

std::vector<Condition> ResolveSpec(Validator& cx, const TableDefinition& table,
                                   const SqlPartitionSpec& spec) {
  if (!table.partition_transforms.empty()) {
    FailNotImplemented(spec.span(), "naming a partition of this table");
  }
  RefuseUnpartitioned(table, "PARTITIONS_NOT_FOUND", spec.span());
  std::vector<Condition> conditions;
  for (const SqlPartitionValue* entry : spec.values()) {
    const std::string_view name = entry->column().name();
    const std::optional<uint32_t> position = FindColumn(cx, table.partition_columns(), name);
    if (!position) {
      Fail("PARTITIONS_NOT_FOUND", entry->column().span(), Quoted(name),
           " is no partition column of ", Quoted(table.name.name));
    }
    if (entry->value() == nullptr) continue;
    conditions.push_back({*position, entry->op(),
                          ResolveValue(cx, table.partition_columns()[*position], *entry->value())});
  }
  return conditions;
}

bool Holds(Validator& cx, const Condition& condition, DataType type,
           const std::optional<std::string>& value) {
  if (condition.op == BinaryOperator::kEqual) return value == condition.value;
  if (!value || !condition.value) {
    return value != condition.value && condition.op == BinaryOperator::kNotEqual;
  }
  const auto constant = [&](const std::string& text) {
    return cx.rex.Cast(cx.rex.Literal(TypeKind::kString, Value::Bytes(cx.arena.Copy(text))),
                       WithPlainStrings(cx.arena, type), CastMode::kTry);
  };
  const Value result = EvaluateConstant(
      cx.rex,
      MakeCall(cx, Spelling(condition.op), {}, {constant(*value), constant(*condition.value)}));
  return !result.is_null() && result.as_bool();
}

[[noreturn]] void RefuseMissing(const TableDefinition& table, const SqlPartitionSpec& spec) {
  Fail("PARTITIONS_NOT_FOUND", spec.span(), Quoted(table.name.name), " has no such partition");
}

void AddPartition(TableDefinition& table, Partition partition, bool if_not_exists,
                  SourceSpan span) {
  if (FindPartition(table, partition.values) == nullptr) {
    return PutPartition(table, std::move(partition));
  }
  if (if_not_exists) return;
  Fail("PARTITIONS_ALREADY_EXIST", span, Quoted(table.name.name), " has the partition ",
       Quoted(PartitionPath(table, partition.values)), " already");
}

// Removes the partitions that `spec` selects, and returns them.
std::vector<Partition> TakePartitions(Validator& cx, TableDefinition& table,
                                      const SqlPartitionSpec& spec) {
  std::vector<Partition> taken;
  for (const Partition* partition : SelectPartitions(cx, table, spec)) taken.push_back(*partition);
  std::erase_if(table.partitions, [&](const Partition& partition) {
    return std::binary_search(
        taken.begin(), taken.end(), partition,
        [](const Partition& a, const Partition& b) { return a.values < b.values; });
  });
  return taken;
}

void AddPartitions(Validator& cx, TableDefinition& table, const SqlAddPartitions& action) {
  for (const SqlNewPartition* written : action.partitions()) {
    Partition partition = {ResolveWholePartition(cx, table, written->spec())};
    if (written->location() != nullptr) partition.location = ResolveLocation(*written->location());
    AddPartition(table, std::move(partition), action.if_not_exists(), written->span());
  }
}

void DropPartitions(Validator& cx, TableDefinition& table, const SqlDropPartitions& action) {
  for (const SqlPartitionSpec* spec : action.partitions()) {
    if (!action.if_exists() && !cx.dialect.Has(Feature::kDropIgnoresMissing)) {
      CheckPartitionExists(cx, table, *spec, /*may_be_partial=*/true);
    }
  }
  for (const SqlPartitionSpec* spec : action.partitions()) TakePartitions(cx, table, *spec);
}

void RenamePartition(Validator& cx, TableDefinition& table, const SqlPartitionSpec& from,
                     const SqlPartitionSpec& to) {
  const Partition old = ResolvePartition(cx, table, from);
  AddPartition(table, {ResolveWholePartition(cx, table, to), old.location},
               /*if_not_exists=*/false, to.span());
  TakePartitions(cx, table, from);
}

// Moves partitions from the other table to the altered one.
void ExchangePartitions(Validator& cx, TableAlteration& alteration,
                        const SqlPartitionAction& action) {
  TableDefinition& table = alteration.table;
  TableDefinition source = ResolveBaseTable(cx, *action.other_table(), "EXCHANGE").definition();
  const auto is_same = [](const Column& a, const Column& b) {
    return EqualsIgnoringCase(a.name, b.name) && a.type == b.type;
  };
  if (source.name == table.name || source.partition_column_count != table.partition_column_count ||
      !std::equal(source.columns.begin(), source.columns.end(), table.columns.begin(),
                  table.columns.end(), is_same)) {
    Fail("INVALID_STATEMENT_OR_CLAUSE", action.other_table()->span(),
         "EXCHANGE needs another table with the same columns");
  }
  for (const SqlPartitionSpec* spec : action.partitions()) {
    CheckPartitionExists(cx, source, *spec, /*may_be_partial=*/true);
    for (Partition& partition : TakePartitions(cx, source, *spec)) {
      AddPartition(table, std::move(partition), /*if_not_exists=*/false, spec->span());
    }
  }
  table.has_unlisted_partitions |= source.has_unlisted_partitions;
  alteration.others.push_back(std::move(source));
}

}  // namespace

void RefuseUnpartitioned(const TableDefinition& table, std::string_view error_class,
                         SourceSpan span) {
  if (table.partition_column_count == 0 && table.partition_transforms.empty()) {
    Fail(error_class, span, Quoted(table.name.name), " is not partitioned");
  }
}

PartitionValues ResolveWholePartition(Validator& cx, const TableDefinition& table,
                                      const SqlPartitionSpec& spec) {
  PartitionValues values(table.partition_column_count);
  std::vector<bool> given(values.size());
  for (Condition& condition : ResolveSpec(cx, table, spec)) {
    values[condition.position] = std::move(condition.value);
    given[condition.position] = true;
  }
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i]) continue;
    Fail("INVALID_PARTITION_VALUE", spec.span(), "the partition needs a value for ",
         Quoted(table.partition_columns()[i].name));
  }
  return values;
}

Partition ResolvePartition(Validator& cx, const TableDefinition& table,
                           const SqlPartitionSpec& spec) {
  PartitionValues values = ResolveWholePartition(cx, table, spec);
  if (const Partition* listed = FindPartition(table, values)) return *listed;
  if (!table.has_unlisted_partitions) RefuseMissing(table, spec);
  return {std::move(values)};
}

std::vector<const Partition*> SelectPartitions(Validator& cx, const TableDefinition& table,
                                               const SqlPartitionSpec& spec) {
  const std::vector<Condition> conditions = ResolveSpec(cx, table, spec);
  std::vector<const Partition*> selected;
  for (const Partition& partition : table.partitions) {
    const auto holds = [&](const Condition& condition) {
      return Holds(cx, condition, table.partition_columns()[condition.position].type,
                   partition.values[condition.position]);
    };
    if (std::all_of(conditions.begin(), conditions.end(), holds)) selected.push_back(&partition);
  }
  return selected;
}

void CheckPartitionExists(Validator& cx, const TableDefinition& table, const SqlPartitionSpec& spec,
                          bool may_be_partial) {
  if (!may_be_partial) ResolveWholePartition(cx, table, spec);
  if (SelectPartitions(cx, table, spec).empty() && !table.has_unlisted_partitions) {
    RefuseMissing(table, spec);
  }
}

bool AlterPartitions(Validator& cx, TableAlteration& alteration, const SqlNode& action) {
  TableDefinition& table = alteration.table;
  if (const auto* add = action.TryAs<SqlAddPartitions>()) {
    AddPartitions(cx, table, *add);
    return true;
  }
  if (const auto* drop = action.TryAs<SqlDropPartitions>()) {
    DropPartitions(cx, table, *drop);
    return true;
  }
  const auto* other = action.TryAs<SqlPartitionAction>();
  if (other == nullptr) return false;
  if (other->word() == PartitionActionWord::kRename) {
    if (alteration.partition == nullptr) {
      Fail("INVALID_STATEMENT_OR_CLAUSE", action.span(), "name the partition to rename");
    }
    RenamePartition(cx, table, *alteration.partition, *other->partitions()[0]);
  } else if (other->word() == PartitionActionWord::kExchange) {
    ExchangePartitions(cx, alteration, *other);
  } else {
    for (const SqlPartitionSpec* spec : other->partitions()) {
      CheckPartitionExists(cx, table, *spec, /*may_be_partial=*/true);
    }
  }
  return true;
}

}  // namespace aragonite

// SELECT TRANSFORM, MAP and REDUCE.

#include <algorithm>

#include "aragonite/ast/sql_builder.h"
#include "base/failure.h"
#include "types/coercion.h"
#include "validator/data_type.h"
#include "validator/generator.h"

namespace aragonite {
namespace {

class ScriptOptions {
 public:
  explicit ScriptOptions(Arena& arena) : arena_(arena), options_(arena) {}

  [[nodiscard]] std::span<const TableFunctionOption> list() const { return options_.span(); }

  // `value` may be null.
  void Add(std::string_view prefix, std::string_view key, const SqlLiteral* value) {
    if (value != nullptr) options_.push_back({arena_.Copy(Concat(prefix, key)), value->text()});
  }

  void AddFormat(std::string_view prefix, const SqlNode* format) {
    if (format == nullptr) return;
    if (const auto* serde = format->TryAs<SqlSerdeFormat>()) {
      Add(prefix, "serde", &serde->serde());
      for (const SqlProperty* property : serde->properties()) {
        const SqlNode* value = property->value();
        if (value == nullptr || !value->Is<SqlLiteral>()) {
          Fail("INVALID_STATEMENT_OR_CLAUSE", property->span(), "a SerDe's property needs a value");
        }
        Add(Concat(prefix, "serde."), property->key().text(), &value->As<SqlLiteral>());
      }
      return;
    }
    const auto& delimited = format->As<SqlDelimitedFormat>();
    Add(prefix, "field_end", delimited.field_end());
    Add(prefix, "escape", delimited.escape());
    Add(prefix, "item_end", delimited.item_end());
    Add(prefix, "key_end", delimited.key_end());
    Add(prefix, "line_end", delimited.line_end());
    Add(prefix, "null", delimited.null_text());
  }

 private:
  Arena& arena_;
  ArenaVector<TableFunctionOption> options_;
};

// Without AS, a line is split at its first tab.
std::span<const Field> OutputFields(Validator& cx, const SqlScriptTransform& script) {
  ArenaVector<Field> fields(cx.arena);
  for (const SqlNode* column : script.columns()) {
    if (const auto* typed = column->TryAs<SqlColumnDefinition>()) {
      fields.push_back(
          {Name(typed->name().name()), WithPlainStrings(cx.arena, ResolveType(cx, typed->type()))});
    } else {
      fields.push_back({Name(column->As<SqlIdentifier>().name()), TypeKind::kString});
    }
  }
  if (fields.empty()) {
    fields.push_back({Name("key"), TypeKind::kString});
    fields.push_back({Name("value"), TypeKind::kString});
  }
  return fields.span();
}

void CheckNeedsNoHive(const SqlScriptTransform& script) {
  for (const SqlNode* format : {script.input_format(), script.output_format()}) {
    if (format == nullptr || !format->Is<SqlSerdeFormat>()) continue;
    FailWithHint("UNSUPPORTED_FEATURE.TRANSFORM_NON_HIVE", format->span(),
                 "a script's SerDe needs Hive's support",
                 "if the cluster has it, set spark.sql.catalogImplementation to hive");
  }
}

Namespace* ResolveScript(Validator& cx, const SqlScriptTransform& script, Namespace& input) {
  ScriptOptions options(cx.arena);
  options.Add("", "script", &script.script());
  options.AddFormat("input.", script.input_format());
  options.Add("input.", "record_writer", script.record_writer());
  options.AddFormat("output.", script.output_format());
  options.Add("output.", "record_reader", script.record_reader());

  ArenaVector<const RexNode*> arguments(cx.arena);
  for (const RexColumn* column : UseAllColumns(cx.rex, input)) arguments.push_back(column);
  auto* result = NewNamespace<TableFunctionNamespace>(cx.arena, script.span());
  result->input = &input;
  result->call = {.name = "transform",
                  .options = options.list(),
                  .argument_count = static_cast<uint32_t>(arguments.size())};
  result->expressions = arguments.span();
  result->fields = OutputFields(cx, script);
  result->columns = cx.arena.NewArray<const RexColumn*>(result->fields.size());
  UseAllColumns(cx.rex, *result);
  return result;
}

// `node` with `replacement` in the place of its child `child`.
const SqlNode& WithChild(Validator& cx, const SqlNode& node, const SqlNode* child,
                         const SqlNode* replacement) {
  const std::span<const SqlNode*> children = cx.arena.Copy(node.children());
  std::replace(children.begin(), children.end(), child, replacement);
  return *cx.sql.WithChildren(node, children);
}

}  // namespace

// The script reads what the block would give with its inputs for a select list. What follows the
// block sees only the script's output.
Namespace* ResolveTransform(Validator& cx, const Scope& outer, const SqlSelect& select,
                            const SqlOrderedQuery* ordered) {
  if (ordered != nullptr) {
    if (!ordered->windows().empty()) {
      FailNotImplemented(ordered->span(), "WINDOW after a script's ORDER BY");
    }
    const SqlNode* output = cx.sql.Make<SqlDerivedTable>(select.span(), {.query = &select});
    const SqlNode* star = cx.sql.Make<SqlStar>(select.span(), {});
    const auto* all =
        cx.sql.Make<SqlSelect>(select.span(), {.items = cx.sql.List({&star, 1}), .from = output});
    return ResolveSelect(cx, outer, *all, ordered);
  }
  const SqlScriptTransform& script = *ScriptOf(select);
  if (!cx.dialect.Has(Feature::kScriptSerdes)) CheckNeedsNoHive(script);
  const SqlNode& input = WithChild(cx, select, select.items().node(), script.inputs().node());
  return ResolveScript(cx, script, *ResolveSelect(cx, outer, input.As<SqlSelect>(), nullptr));
}

}  // namespace aragonite

// What a name in an expression stands for: a column, an alias, an outer reference, or a field of
// one.

#include <algorithm>
#include <vector>

#include "base/failure.h"
#include "base/suggestions.h"
#include "validator/expression.h"
#include "validator/names.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// A column, and how many parts of the name led to it; the rest name fields.
struct Match {
  const RexColumn* column = nullptr;
  size_t parts = 0;
};

[[noreturn]] void FailAmbiguous(const SqlIdentifier& name, const Binding& first,
                                const Binding& second) {
  std::string hint;
  if (&first != &second && !first.qualifier.table.empty() && !second.qualifier.table.empty() &&
      name.parts().size() == 1) {
    hint = Concat("write ", Quoted(Concat(first.qualifier.table.text(), '.', name.name())), " or ",
                  Quoted(Concat(second.qualifier.table.text(), '.', name.name())));
  }
  FailWithHint("AMBIGUOUS_REFERENCE", name.span(),
               Concat(Quoted(JoinParts(name.parts())), " could be more than one column"), hint);
}

// Reads the first `qualifier_size` parts as a qualifier and the next as a column.
const RexColumn* FindQualified(Validator& cx, const Scope& scope, const SqlIdentifier& name,
                               size_t qualifier_size) {
  const std::span<const SqlNamePart> qualifier = name.parts().first(qualifier_size);
  const Name table = qualifier.empty() ? Name() : Name(qualifier.back().text);
  const Name column_name(name.parts()[qualifier_size].text);
  const RexColumn* found = nullptr;
  const Binding* found_in = nullptr;
  for (const Binding& binding : scope.bindings) {
    if (!qualifier.empty() && !binding.qualifier.Matches(qualifier, table, cx.name_case)) continue;
    FindFields(cx.arena, *binding.source, column_name, cx.name_case, [&](uint32_t position) {
      if (qualifier.empty() && binding.Hides(position)) return;
      const RexColumn* column = UseBoundColumn(cx, scope, *binding.source, position);
      if (found != nullptr && found != column) FailAmbiguous(name, *found_in, binding);
      found = column;
      found_in = &binding;
    });
  }
  return found;
}

// The longest qualifier wins, so `a.b` is a table's column before it is a column's field.
Match FindInput(Validator& cx, const Scope& scope, const SqlIdentifier& name) {
  constexpr size_t kMostParts = 4;
  for (size_t parts = std::min(name.parts().size(), kMostParts); parts > 0; --parts) {
    if (const RexColumn* column = FindQualified(cx, scope, name, parts - 1)) return {column, parts};
  }
  return {};
}

// Among the items of the select list that have been resolved.
Match FindItem(Validator& cx, const Scope& scope, const SqlIdentifier& name) {
  SelectBlock& block = *scope.block;
  const bool lateral = scope.clause == Clause::kSelect;
  const Name wanted(name.parts()[0].text);
  std::optional<uint32_t> found;
  const auto consider = [&](uint32_t position) {
    if (lateral && !block.items[position].has_alias) return;
    if (found && (lateral || block.items[*found].value != block.items[position].value)) {
      Fail(lateral ? "AMBIGUOUS_LATERAL_COLUMN_ALIAS" : "AMBIGUOUS_REFERENCE", name.span(),
           Quoted(wanted.text()), " names more than one item of the select list");
    }
    found = position;
  };
  if (lateral) {
    // The list still grows, so it cannot be indexed.
    for (uint32_t i = 0; i < block.fields.size(); ++i) {
      if (block.fields[i].name.Matches(wanted, cx.name_case)) consider(i);
    }
  } else {
    FindFields(cx.arena, block.result, wanted, cx.name_case, consider);
  }
  return found ? Match{block.columns[*found], 1} : Match{};
}

// Whether FROM has just one column called `name`, and it is a grouping key.
bool NamesGroupingKey(Validator& cx, const Scope& scope, Name name) {
  const std::span<const Definition> keys = scope.block->keys.span();
  const RexColumn* found = nullptr;
  bool is_ambiguous = false;
  for (const Binding& binding : scope.bindings) {
    FindFields(cx.arena, *binding.source, name, cx.name_case, [&](uint32_t position) {
      if (binding.Hides(position)) return;
      const RexColumn* column = UseColumn(cx.rex, *binding.source, position);
      is_ambiguous = is_ambiguous || (found != nullptr && found != column);
      found = column;
    });
  }
  return !is_ambiguous && std::any_of(keys.begin(), keys.end(),
                                      [&](const Definition& key) { return key.value == found; });
}

// Each clause ranks the columns of FROM and the items of the select list in its own way.
Match FindInScope(Validator& cx, const Scope& scope, const SqlIdentifier& name) {
  if (scope.block == nullptr || scope.in_aggregate) return FindInput(cx, scope, name);
  const auto input_then_item = [&] {
    const Match input = FindInput(cx, scope, name);
    return input.column != nullptr ? input : FindItem(cx, scope, name);
  };
  switch (scope.clause) {
    case Clause::kSelect:
      return cx.dialect.Has(Feature::kLateralColumnAlias) ? input_then_item()
                                                          : FindInput(cx, scope, name);
    case Clause::kGroupBy:
      return cx.dialect.Has(Feature::kGroupByAlias) ? input_then_item()
                                                    : FindInput(cx, scope, name);
    case Clause::kHaving:
      if (NamesGroupingKey(cx, scope, Name(name.parts()[0].text)))
        return FindInput(cx, scope, name);
      [[fallthrough]];
    case Clause::kOrderBy: {
      if (name.parts().size() > 1) {
        const Match input = FindInput(cx, scope, name);
        if (input.parts > 1) return input;
      }
      const Match item = FindItem(cx, scope, name);
      return item.column != nullptr ? item : FindInput(cx, scope, name);
    }
    default:
      return FindInput(cx, scope, name);
  }
}

[[noreturn]] void FailUnresolved(const Scope& scope, const SqlIdentifier& name) {
  const bool qualified = name.parts().size() > 1;
  std::vector<std::string> known;
  for (const Scope* at = &scope; at != nullptr; at = at->parent) {
    for (const Binding& binding : at->bindings) {
      const std::string_view table = qualified ? binding.qualifier.table.text() : "";
      for (const Field& field : binding.source->fields) {
        known.push_back(Concat(table, table.empty() ? "" : ".", field.name.text()));
      }
    }
  }
  if (scope.block != nullptr) {
    for (const Field& field : scope.block->fields) known.emplace_back(field.name.text());
  }
  const std::string written = JoinParts(name.parts());
  const std::vector<std::string_view> candidates(known.begin(), known.end());
  FailWithHint(
      known.empty() ? "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION" : "UNRESOLVED_COLUMN.WITH_SUGGESTION",
      name.span(), Concat("there is no column ", Quoted(written)), DidYouMean(written, candidates));
}

}  // namespace

const RexColumn* UseBoundColumn(Validator& cx, const Scope& scope, Namespace& source,
                                uint32_t position) {
  const RexColumn* column = UseColumn(cx.rex, source, position);
  const DataType declared = source.fields[position].type;
  if (declared.Is(TypeKind::kChar)) cx.char_lengths[column] = declared.length();
  if (scope.block != nullptr) scope.block->input_columns.Add(column->id());
  return column;
}

const RexNode* ResolveName(Validator& cx, const Scope& scope, const SqlIdentifier& name) {
  Match match = FindInScope(cx, scope, name);
  if (match.column == nullptr) {
    if (const RexNode* call = FindBareFunction(cx, name)) return call;
  }
  for (const Scope* outer = scope.parent; match.column == nullptr; outer = outer->parent) {
    if (outer == nullptr) FailUnresolved(scope, name);
    // A subquery in the select list or in GROUP BY does not see the list's aliases.
    const bool sees_items = outer->clause == Clause::kHaving || outer->clause == Clause::kOrderBy;
    match = sees_items ? FindInScope(cx, *outer, name) : FindInput(cx, *outer, name);
    if (match.column != nullptr) cx.outer_references.push_back({match.column, outer->depth});
  }
  const RexNode* value = match.column;
  for (const SqlNamePart& field : name.parts().subspan(match.parts)) {
    value = ResolveField(cx, value, field.text, name.span());
  }
  return value;
}

}  // namespace aragonite

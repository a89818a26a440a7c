#pragma once

#include "validator/call.h"
#include "validator/query.h"

// Functions that give rows: generators, table functions and scripts.
namespace aragonite {

const BoundArguments& BindGenerator(Validator& cx, const Scope& scope, const SqlCall& call,
                                    Overloads overloads);

// The rows of a bound generator, with columns called `aliases` if there are any. A name that ends
// in _outer makes it outer.
GeneratorCall MakeGeneratorCall(Validator& cx, const BoundArguments& bound, const SqlCall& call,
                                std::span<const SqlNode* const> aliases,
                                std::string_view mismatch_class);

// A namespace of the columns of `generator`, over `input` or else over one row.
GenerateNamespace* NewGenerateNamespace(Validator& cx, SourceSpan span, const Namespace* input,
                                        const GeneratorCall& generator);

// If the item of a select list is a generator, adds its columns to the block and returns true.
bool ResolveGeneratorItem(Validator& cx, const Scope& scope, const SqlNode& item);

// Once the block's clauses are resolved, refuses what does not go with its generators.
void CheckGenerators(const SelectBlock& block);

// What GROUP BY a select item groups by: its `value`, or the argument of the generator that gives
// it.
const RexNode* GroupingValueOf(const SelectBlock& block, const RexNode* value);

// Refuses a generator that was met in an expression.
[[noreturn]] void FailMisplacedGenerator(const Scope& scope, const SqlCall& call);

// These add their bindings to `from`. The table function may be UNNEST, and `alias` may be null.
Namespace* ResolveLateralView(Validator& cx, FromClause& from, const SqlLateralView& view);
Namespace* ResolveTableFunction(Validator& cx, FromClause& from, const SqlNode& function,
                                const SqlTableAlias* alias);
Namespace* ResolvePartitionedTableFunction(Validator& cx, FromClause& from,
                                           const SqlPartitionedTableFunction& function);

// The script of SELECT TRANSFORM, or null.
inline const SqlScriptTransform* ScriptOf(const SqlSelect& select) {
  return select.items().empty() ? nullptr : select.items()[0]->TryAs<SqlScriptTransform>();
}

// As ResolveSelect, for a block that has a script.
Namespace* ResolveTransform(Validator& cx, const Scope& outer, const SqlSelect& select,
                            const SqlOrderedQuery* ordered);

}  // namespace aragonite

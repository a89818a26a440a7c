#pragma once

#include "validator/validator.h"

// Resolves queries and FROM clauses. `outer` is the scope around the query: an empty one for a
// statement's own.
namespace aragonite {

// Whether the statement is a query.
bool IsQuery(const SqlNode& node);

Namespace* ResolveQuery(Validator& cx, const Scope& outer, const SqlNode& query);

// `ordered` has the ORDER BY and LIMIT that belong to the block, or is null.
Namespace* ResolveSelect(Validator& cx, const Scope& outer, const SqlSelect& select,
                         const SqlOrderedQuery* ordered);
Namespace* ResolveOrderedQuery(Validator& cx, const Scope& outer, const SqlOrderedQuery& query);
Namespace* ResolveSetOperation(Validator& cx, const Scope& outer, const SqlSetOperation& operation);
Namespace* ResolveValues(Validator& cx, const Scope& outer, const SqlValues& values);

// `input` with its columns cast to `types`; `input` itself if they have them.
Namespace* CastColumns(Validator& cx, Namespace* input, std::span<const DataType> types);

// `input` with its columns called `names`; `input` itself if there are none.
Namespace* RenameColumns(Validator& cx, Namespace* input, SqlListView<SqlIdentifier> names,
                         std::string_view mismatch_class);

// A FROM clause as it is resolved, from left to right.
struct FromClause {
  const Scope& outer;
  // A join that changes earlier bindings starts a new list, since scopes keep views of this one.
  ArenaVector<Binding>* bindings;
};

// Adds the bindings of a FROM item to `from`.
Namespace* ResolveFromItem(Validator& cx, FromClause& from, const SqlNode& item);
Namespace* ResolveJoin(Validator& cx, FromClause& from, const SqlJoin& join);

// The table or CTE called `name`.
Binding ResolveRelation(Validator& cx, const Scope& scope, const SqlNode& name);

}  // namespace aragonite

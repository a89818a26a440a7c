#pragma once

// The rules that the files for queries, relations and INSERT share. One that takes `start` and an
// `input` continues that input, which began at `start`, and returns it if nothing follows.

#include "parser/grammar.h"

namespace aragonite {

// Whether the optional keyword is next, as Accept() tells; in a dialect without `feature` it is
// refused.
inline bool AcceptFeature(Parser& p, Tok keyword, Feature feature) {
  if (p.At(keyword)) {
    p.Require(feature, &p.Advance());
    return true;
  }
  if (p.Has(feature)) p.NoteExpected(keyword);
  return false;
}

// grammar/queries.cpp

// (query) in FROM or in a CTE, where every dialect lets it start with WITH.
const SqlNode* ParseDerivedQuery(Parser& p);
// {UNION | EXCEPT | MINUS | INTERSECT} [ALL | DISTINCT] query, as a step of a pipe.
const SqlNode* ParseSetStep(Parser& p, const SqlNode* input);

// grammar/ordering.cpp

// ORDER BY and the other clauses up to OFFSET.
const SqlNode* ParseOrderingOf(Parser& p, Mark start, const SqlNode* input);
// A number, or an expression if the dialect takes one.
const SqlNode* ParseRowCount(Parser& p);
// Hive may write a list of keys in one pair of parentheses, which is then no row.
const SqlList* WithoutKeyParentheses(const Parser& p, const SqlList* keys);
const SqlList* ParseKeys(Parser& p);
const SqlList* ParseSortKeys(Parser& p);

// grammar/select.cpp

// Starts on SELECT, MAP or REDUCE.
const SqlNode* ParseSelect(Parser& p);
// SELECT and its items alone.
SqlSelect::Fields ParseSelectClause(Parser& p);
// A query after its FROM, with its own ORDER BY and LIMIT. `from` is null if others share it.
const SqlNode* ParseSelectAfterFrom(Parser& p, Mark start, const SqlNode* from);
// FROM relations [selects]
const SqlNode* ParseFromFirst(Parser& p);
bool AtSelect(const Parser& p);

// grammar/grouping.cpp

const SqlGroupBy* AcceptGroupBy(Parser& p);

// grammar/hints.cpp

const SqlList* AcceptHints(Parser& p);

// grammar/script_transforms.cpp

bool AtScriptTransform(const Parser& p);
// Starts on TRANSFORM, MAP or REDUCE.
const SqlNode* ParseScriptTransform(Parser& p);

// grammar/pipes.cpp

// |> step ...
const SqlNode* ParsePipeOf(Parser& p, Mark start, const SqlNode* input);

// grammar/joins.cpp

// One join.
const SqlNode* ParseJoinOf(Parser& p, Mark start, const SqlNode* input);
// What stands between parentheses in FROM, if it is no query.
const SqlNode* ParseNestedRelation(Parser& p);
// LATERAL VIEW ...; `input` may be null.
const SqlNode* ParseLateralViewsOf(Parser& p, Mark start, const SqlNode* input);

// grammar/relations.cpp

// A side of a join, with its alias.
const SqlNode* ParseRelationPrimary(Parser& p);
// The same, where `(` after the alias starts no list of columns.
const SqlNode* ParseNamedTable(Parser& p);
// VALUES rows [[AS] name [(columns)]]
const SqlNode* ParseValues(Parser& p);
// WITH (options)
const SqlList* AcceptTableOptions(Parser& p);

// grammar/table_functions.cpp

// (arguments) after `name`, in each dialect's form.
const SqlNode* ParseTableFunctionOf(Parser& p, Mark start, bool lateral, const SqlNode* name);
// TABLE(function(arguments)) or UNNEST(collections).
const SqlNode* AcceptKeywordTableFunction(Parser& p, Mark start, bool lateral);

// grammar/samples.cpp

const SqlNode* ParseSampleOf(Parser& p, Mark start, const SqlNode* input);

// grammar/pivots.cpp

// One PIVOT or UNPIVOT.
const SqlNode* ParsePivotOf(Parser& p, Mark start, const SqlNode* input);

// grammar/match_recognize.cpp

const SqlNode* ParseMatchRecognizeOf(Parser& p, Mark start, const SqlNode* input);

// grammar/inserts.cpp

// Whether the FROM at the cursor is followed by INSERT.
bool AtMultiInsert(const Parser& p);
const SqlNode* ParseMultiInsert(Parser& p);

}  // namespace aragonite

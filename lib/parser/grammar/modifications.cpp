// UPDATE, DELETE and MERGE.

#include "parser/query_grammar.h"
#include "parser/statement_rules.h"

namespace aragonite {
namespace {

// [[AS] name]. Spark's grammar has a list of columns here too, only to refuse it.
const SqlIdentifier* AcceptAliasWithoutColumns(Parser& p) {
  const bool starts_clause = p.AtAny({Tok::kSet, Tok::kWhere, Tok::kUsing, Tok::kReturning});
  if (starts_clause && p.ReadsAsKeyword()) return nullptr;
  const SqlIdentifier* alias = AcceptTableAlias(p);
  if (alias != nullptr && p.At(Tok::kLeftParen) && p.Has(Feature::kEarlyClauseChecks)) {
    const Mark columns = p.mark();
    ParseNameList(p);
    p.Refuse("COLUMN_ALIASES_NOT_ALLOWED", p.SpanFrom(columns),
             "an alias in UPDATE, DELETE or MERGE cannot rename columns");
  }
  return alias;
}

const SqlTargetTable* ParseTarget(Parser& p, bool takes_alias) {
  const Mark start = p.mark();
  SqlTargetTable::Fields target = {.name = ParseNameOf(p, ObjectWord::kTable)};
  if (p.Has(Feature::kTargetHints)) target.hints = AcceptHints(p);
  if (takes_alias) target.alias = AcceptAliasWithoutColumns(p);
  return p.Make<SqlTargetTable>(start, target);
}

const SqlNode* ParseAssignmentTo(Parser& p, bool may_be_qualified) {
  const Mark start = p.mark();
  if (p.At(Tok::kLeftParen) && p.Has(Feature::kJoinedModifications)) {
    const SqlList* columns = p.ParenthesizedList(ParseQualifiedName);
    p.Expect(Tok::kEqualSign);
    return p.Make<SqlRowAssignment>(start, {.columns = columns, .source = ParseExpression(p)});
  }
  const SqlIdentifier* column = may_be_qualified ? ParseQualifiedName(p) : ParseName(p);
  p.Expect(Tok::kEqualSign);
  return p.Make<SqlAssignment>(start, {.column = column, .value = ParseExpression(p)});
}

const SqlNode* AcceptWhere(Parser& p) {
  return p.Accept(Tok::kWhere) ? ParseExpression(p) : nullptr;
}

// keyword relations
const SqlNode* AcceptOtherTables(Parser& p, Tok keyword) {
  return p.Has(Feature::kJoinedModifications) && p.Accept(keyword) ? ParseRelations(p) : nullptr;
}

const SqlList* AcceptReturning(Parser& p) {
  if (!p.Has(Feature::kJoinedModifications) || !p.Accept(Tok::kReturning)) return nullptr;
  return p.CommaList(ParseNamedExpression);
}

// In Spark, {name | (query)} [[AS] alias]; elsewhere a relation.
const SqlNode* ParseMergeSource(Parser& p) {
  const Mark start = p.mark();
  if (p.Has(Feature::kJoinedModifications)) return ParseNestedRelation(p);
  if (!p.Has(Feature::kMergeWholeRows)) return ParseRelationPrimary(p);
  const SqlNode* source = nullptr;
  if (p.At(Tok::kLeftParen)) {
    source = p.Make<SqlDerivedTable>(start, {.query = ParseParenthesizedQuery(p)});
  } else {
    source = p.Make<SqlTableReference>(start, {.name = ParseObjectName(p)});
  }
  const SqlIdentifier* alias = AcceptAliasWithoutColumns(p);
  if (alias == nullptr) return source;
  return p.Make<SqlTableAlias>(start, {.relation = source, .name = alias});
}

// MATCHED | NOT MATCHED [BY TARGET] | NOT MATCHED BY SOURCE. Outside the standard they come in
// this order, so none before `earliest` is taken.
MergeCase ParseMergeCase(Parser& p, MergeCase earliest) {
  if (earliest == MergeCase::kMatched && p.Accept(Tok::kMatched)) return MergeCase::kMatched;
  if (!AcceptNot(p)) p.Expect(Tok::kNot);
  p.Expect(Tok::kMatched);
  if (!p.Has(Feature::kMergeWholeRows)) return MergeCase::kNotMatched;
  if (earliest == MergeCase::kNotMatchedBySource) {
    p.Expect(Tok::kBy, Tok::kSource);
    return earliest;
  }
  if (p.Accept(Tok::kBy, Tok::kSource)) return MergeCase::kNotMatchedBySource;
  p.Accept(Tok::kBy, Tok::kTarget);
  return MergeCase::kNotMatched;
}

// INSERT {* | DEFAULT VALUES | [(columns)] VALUES (values)}
void ParseMergeInsert(Parser& p, SqlMergeClause::Fields& clause) {
  const Mark start = p.mark();
  const bool has_stars = p.Has(Feature::kMergeWholeRows);
  p.Expect(Tok::kInsert);
  if (has_stars && p.Accept(Tok::kAsterisk)) {
    clause.verb = MergeVerb::kInsertAll;
    return;
  }
  if (p.Has(Feature::kMergeInAnyOrder) && p.Accept(Tok::kDefault, Tok::kValues)) {
    clause.verb = MergeVerb::kInsertDefaults;
    return;
  }
  clause.verb = MergeVerb::kInsert;
  if (has_stars || (p.At(Tok::kLeftParen) && p.Peek(1) != Tok::kValues)) {
    clause.columns = p.ParenthesizedList(ParseQualifiedName);
  }
  const bool is_enclosed = !p.Has(Feature::kMergeConditions) && p.Accept(Tok::kLeftParen);
  p.Expect(Tok::kValues);
  clause.values = p.ParenthesizedList(ParseExpression);
  if (is_enclosed) p.Expect(Tok::kRightParen);
  if (has_stars && clause.columns->children().size() != clause.values->children().size()) {
    p.Refuse("INVALID_STATEMENT_OR_CLAUSE", p.SpanFrom(start),
             "INSERT needs as many values as it names columns");
  }
}

// DELETE | UPDATE SET {* | assignments}
void ParseMergeChange(Parser& p, SqlMergeClause::Fields& clause) {
  if (p.Has(Feature::kMergeConditions) && p.Accept(Tok::kDelete)) return;
  p.Expect(Tok::kUpdate, Tok::kSet);
  if (clause.when == MergeCase::kMatched && p.Has(Feature::kMergeWholeRows) &&
      p.Accept(Tok::kAsterisk)) {
    clause.verb = MergeVerb::kUpdateAll;
    return;
  }
  clause.verb = MergeVerb::kUpdate;
  // Flink qualifies the columns in MERGE, though not in UPDATE.
  const bool may_be_qualified = p.Has(Feature::kTargetAliases);
  clause.assignments =
      p.CommaList([&](Parser& /*p*/) { return ParseAssignmentTo(p, may_be_qualified); });
}

// After WHEN.
const SqlMergeClause* ParseMergeClause(Parser& p, MergeCase earliest) {
  const Mark start = p.mark() - 1;
  SqlMergeClause::Fields clause = {.when = ParseMergeCase(p, earliest)};
  if (p.Has(Feature::kMergeConditions) && p.Accept(Tok::kAnd)) {
    clause.condition = ParseExpression(p);
  }
  p.Expect(Tok::kThen);
  if (p.Has(Feature::kMergeInAnyOrder) && p.Accept(Tok::kDo, Tok::kNothing)) {
    clause.verb = MergeVerb::kNothing;
  } else if (clause.when == MergeCase::kNotMatched) {
    ParseMergeInsert(p, clause);
  } else {
    ParseMergeChange(p, clause);
  }
  return p.Make<SqlMergeClause>(start, clause);
}

// Spark and the standard take any number of clauses. Hive and Flink take one for each verb.
void RefuseSurplusClauses(Parser& p, SqlListView<SqlMergeClause> clauses) {
  constexpr std::string_view kUnreachable[] = {
      "NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION",
      "NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION",
      "NON_LAST_NOT_MATCHED_BY_SOURCE_CLAUSE_OMIT_CONDITION",
  };
  if (p.Has(Feature::kMergeInAnyOrder)) return;
  for (size_t i = 1; i < clauses.size(); ++i) {
    const SqlMergeClause& earlier = *clauses[i - 1];
    if (earlier.when() != clauses[i]->when()) continue;
    if (p.Has(Feature::kMergeWholeRows)) {
      if (earlier.condition() != nullptr) continue;
      return p.Refuse(kUnreachable[static_cast<size_t>(earlier.when())], earlier.span(),
                      "only the last WHEN ", Spelling(earlier.when()), " may lack a condition");
    }
    if (earlier.when() == MergeCase::kNotMatched || !p.Has(Feature::kMergeConditions)) {
      return p.Refuse("PARSE_SYNTAX_ERROR", clauses[i]->span(), "MERGE takes one WHEN ",
                      Spelling(earlier.when()), " at most in this dialect");
    }
  }
}

}  // namespace

const SqlNode* ParseAssignment(Parser& p) {
  return ParseAssignmentTo(p, p.Has(Feature::kFieldAssignments));
}

const SqlNode* ParseUpdate(Parser& p) {
  const Mark start = &p.Advance();
  const SqlTargetTable* target = ParseTarget(p, p.Has(Feature::kTargetAliases));
  p.Expect(Tok::kSet);
  return p.Make<SqlUpdate>(start, {.target = target,
                                   .assignments = p.CommaList(ParseAssignment),
                                   .from = AcceptOtherTables(p, Tok::kFrom),
                                   .where = AcceptWhere(p),
                                   .returning = AcceptReturning(p)});
}

const SqlNode* ParseDelete(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kDelete, Tok::kFrom);
  return p.Make<SqlDelete>(start, {.target = ParseTarget(p, p.Has(Feature::kTargetAliases)),
                                   .from = AcceptOtherTables(p, Tok::kUsing),
                                   .where = AcceptWhere(p),
                                   .returning = AcceptReturning(p)});
}

const SqlNode* ParseMerge(Parser& p) {
  const Mark start = &p.Advance();
  SqlMerge::Fields merge;
  merge.evolves_schema =
      p.Has(Feature::kMergeWholeRows) && AcceptPhrase(p, "WITH SCHEMA EVOLUTION");
  p.Expect(Tok::kInto);
  merge.target = ParseTarget(p, /*takes_alias=*/true);
  p.Expect(Tok::kUsing);
  merge.source = ParseMergeSource(p);
  p.Expect(Tok::kOn);
  merge.condition = ParseExpression(p);
  ListBuilder clauses(p);
  for (MergeCase earliest = MergeCase::kMatched; p.Accept(Tok::kWhen);) {
    const SqlMergeClause* clause = ParseMergeClause(p, earliest);
    clauses.Add(clause);
    if (!p.Has(Feature::kMergeInAnyOrder)) earliest = clause->when();
  }
  merge.clauses = clauses.Finish();
  if (merge.clauses == nullptr) {
    if (!p.Has(Feature::kEarlyClauseChecks)) p.Expect(Tok::kWhen);
    p.Refuse("MERGE_WITHOUT_WHEN", p.SpanFrom(start), "MERGE needs at least one WHEN clause");
  }
  RefuseSurplusClauses(p, SqlListView<SqlMergeClause>(merge.clauses));
  return p.Make<SqlMerge>(start, merge);
}

}  // namespace aragonite

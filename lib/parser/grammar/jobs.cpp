// Flink's modules, jobs, statement sets and compiled plans.

#include "parser/statement_rules.h"

namespace aragonite {
namespace {

const SqlNode* ExpectInsert(Parser& p) {
  return p.AtAny({Tok::kInsert, Tok::kUpsert}) ? ParseInsert(p) : p.Fail("INSERT");
}

// STATEMENT SET BEGIN insert; ... END, or one insert
const SqlNode* ParseInserts(Parser& p) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kStatement, Tok::kSet)) return ExpectInsert(p);
  p.Expect(Tok::kBegin);
  ListBuilder inserts(p);
  do {
    inserts.Add(ExpectInsert(p));
    p.Expect(Tok::kSemicolon);
  } while (!p.failed() && !p.Accept(Tok::kEnd));
  return p.Make<SqlStatementSet>(start, {.inserts = inserts.Finish()});
}

}  // namespace

const SqlNode* ParseModules(Parser& p) {
  using enum ModuleVerb;
  const Mark start = p.mark();
  SqlManageModules::Fields modules = {.verb = ParseOption(p, "MODULE", {kLoad, kUnload, kUse})};
  ListBuilder names(p);
  do {
    names.Add(ParseName(p));
  } while (modules.verb == kUse && p.Accept(Tok::kComma));
  modules.names = names.Finish();
  if (modules.verb == kLoad) modules.options = AcceptProperties(p, Tok::kWith);
  return p.Make<SqlManageModules>(start, modules);
}

const SqlNode* ParseStopJob(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kStop, Tok::kJob);
  SqlStopJob::Fields stop = {.job = ParseOneString(p),
                             .with_savepoint = p.Accept(Tok::kWith, Tok::kSavepoint)};
  stop.with_drain = stop.with_savepoint && p.Accept(Tok::kWith, Tok::kDrain);
  return p.Make<SqlStopJob>(start, stop);
}

const SqlNode* ParseJobBody(Parser& p) {
  return p.AtAny({Tok::kStatement, Tok::kInsert, Tok::kUpsert}) ? ParseInserts(p) : ParseQuery(p);
}

const SqlNode* ParseExecute(Parser& p) {
  const Mark start = &p.Advance();
  if (p.Accept(Tok::kPlan)) return p.Make<SqlExecutePlan>(start, {.path = ParseClauseString(p)});
  return p.Make<SqlExecute>(start, {.statement = ParseJobBody(p)});
}

const SqlNode* ParseCompilePlan(Parser& p) {
  const Mark start = &p.Advance();
  SqlCompilePlan::Fields plan = {.and_execute = p.Accept(Tok::kAnd, Tok::kExecute)};
  p.Expect(Tok::kPlan);
  plan.path = ParseClauseString(p);
  plan.if_not_exists = !plan.and_execute && AcceptIfNotExists(p);
  p.Expect(Tok::kFor);
  plan.statement = ParseInserts(p);
  return p.Make<SqlCompilePlan>(start, plan);
}

}  // namespace aragonite

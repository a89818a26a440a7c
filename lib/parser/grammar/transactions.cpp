// Transactions and locks.

#include "parser/statement_rules.h"

namespace aragonite {
namespace {

// ISOLATION LEVEL level | READ ONLY | READ WRITE | [NOT] DEFERRABLE. Of two alike, the last holds.
bool AcceptMode(Parser& p, SqlTransaction::Fields& transaction) {
  using enum IsolationLevel;
  const bool is_standard = p.Has(Feature::kStandardTransactions);
  if (p.Accept(Tok::kIsolation, Tok::kLevel)) {
    transaction.isolation =
        is_standard
            ? ParseOption(p, "an isolation level",
                          {kReadUncommitted, kReadCommitted, kRepeatableRead, kSerializable})
            : ParseOption(p, "SNAPSHOT", {kSnapshot});
    return true;
  }
  if (const auto access = AcceptOption(p, {AccessMode::kReadOnly, AccessMode::kReadWrite})) {
    transaction.access = *access;
    return true;
  }
  const bool is_negated = p.At(Tok::kNot);
  if (!is_standard || !AcceptPhrase(p, is_negated ? "NOT DEFERRABLE" : "DEFERRABLE")) return false;
  transaction.deferrable = !is_negated;
  transaction.not_deferrable = is_negated;
  return true;
}

// PostgreSQL needs no commas between them.
void ParseModes(Parser& p, SqlTransaction::Fields& transaction) {
  bool is_required = transaction.verb == TransactionVerb::kSet;
  while (AcceptMode(p, transaction)) {
    is_required = p.Accept(Tok::kComma);
    if (!is_required && !p.Has(Feature::kStandardTransactions)) return;
  }
  if (is_required) p.Fail("a mode of the transaction");
}

// [WORK | TRANSACTION]
void SkipNoiseWord(Parser& p) {
  if (!p.Accept(Tok::kWork) && p.Has(Feature::kStandardTransactions)) p.Accept(Tok::kTransaction);
}

// [SAVEPOINT] name
const SqlIdentifier* ParseSavepoint(Parser& p) {
  p.AcceptUnlessName(Tok::kSavepoint);
  return ParseName(p);
}

// After COMMIT or ROLLBACK.
SqlTransaction::Fields ParseEnding(Parser& p, TransactionVerb verb) {
  SkipNoiseWord(p);
  if (!p.Has(Feature::kStandardTransactions)) return {.verb = verb};
  if (verb == TransactionVerb::kRollback && p.Accept(Tok::kTo)) {
    return {.verb = TransactionVerb::kRollbackTo, .savepoint = ParseSavepoint(p)};
  }
  if (!p.Accept(Tok::kAnd)) return {.verb = verb};
  const bool chain = !p.Accept(Tok::kNo);
  p.Expect(Tok::kChain);
  return {.verb = verb, .chain = chain};
}

}  // namespace

const SqlNode* ParseTransaction(Parser& p) {
  using enum TransactionVerb;
  const Mark start = &p.Advance();
  SqlTransaction::Fields transaction;
  switch (start->kind) {
    case Tok::kCommit:
    case Tok::kEnd:
      transaction = ParseEnding(p, kCommit);
      break;
    case Tok::kRollback:
    case Tok::kAbort:
      transaction = ParseEnding(p, kRollback);
      break;
    case Tok::kSavepoint:
      transaction = {.verb = kSavepoint, .savepoint = ParseName(p)};
      break;
    case Tok::kRelease:
      transaction = {.verb = kRelease, .savepoint = ParseSavepoint(p)};
      break;
    case Tok::kBegin:
      SkipNoiseWord(p);
      ParseModes(p, transaction);
      break;
    default:
      transaction.verb = start->kind == Tok::kSet ? kSet : kStart;
      p.Expect(Tok::kTransaction);
      ParseModes(p, transaction);
  }
  return p.Make<SqlTransaction>(start, transaction);
}

const SqlNode* ParseSetAutocommit(Parser& p) {
  if (p.Peek(2) != Tok::kTrue && p.Peek(2) != Tok::kFalse) return ParseSet(p);
  const Mark start = p.mark();
  p.Expect(Tok::kSet, Tok::kAutocommit);
  return p.Make<SqlSetAutocommit>(start, {.on = p.Advance().kind == Tok::kTrue});
}

const SqlNode* ParseAbort(Parser& p) {
  using enum AbortWord;
  const Mark start = p.mark();
  const AbortWord word = ParseOption(p, "a statement", {kTransactions, kCompactions, kQueries});
  ListBuilder ids(p);
  do {
    ids.Add(word == kQueries ? ParseClauseString(p) : ParseInteger(p));
  } while (!EndsStatement(p.Peek()));
  return p.Make<SqlAbort>(start, {.word = word, .ids = ids.Finish()});
}

const SqlNode* ParseLock(Parser& p) {
  const Mark start = &p.Advance();
  SqlLock::Fields lock = {.object =
                              ParseObjectWord(p, {ObjectWord::kTable, ObjectWord::kDatabase})};
  lock.name = ParseNameOf(p, lock.object);
  if (lock.object == ObjectWord::kTable) lock.partition = AcceptPartitionSpec(p);
  if (start->kind == Tok::kLock) {
    lock.mode = ParseOption(p, "SHARED or EXCLUSIVE", {LockMode::kShared, LockMode::kExclusive});
  }
  return p.Make<SqlLock>(start, lock);
}

}  // namespace aragonite

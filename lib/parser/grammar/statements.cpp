// Tells statements apart by their first words.

#include "parser/grammar.h"
#include "parser/tables.h"

namespace aragonite {
namespace {

// Matches any token.
constexpr Tok kAnything = Tok::kEndOfInput;
constexpr Feature kEveryDialect = Feature::kCount;

struct StatementRow {
  Tok first;
  // After CREATE, ALTER or DROP, the word that follows any modifiers.
  Tok second;
  // It starts on the first word. Null if the statement is not implemented.
  Parser::Rule rule = nullptr;
  // A dialect without it skips the row.
  Feature feature = kEveryDialect;
};

// The first row that matches wins.
constexpr StatementRow kStatements[] = {
    {Tok::kSelect, kAnything, ParseQuery},
    {Tok::kWith, kAnything, ParseQueryOrWrite},
    {Tok::kLeftParen, kAnything, ParseQuery},
    {Tok::kValues, kAnything, ParseQuery},
    {Tok::kTable, kAnything, ParseQuery},
    {Tok::kFrom, kAnything, ParseQueryOrWrite},
    {Tok::kMap, kAnything, ParseQuery},
    {Tok::kReduce, kAnything, ParseQuery},

    {Tok::kInsert, kAnything, ParseInsert},
    {Tok::kUpsert, kAnything, ParseInsert, Feature::kUpsert},
    {Tok::kUpdate, kAnything},
    {Tok::kDelete, kAnything},
    {Tok::kMerge, kAnything},
    {Tok::kLoad, kAnything},

    {Tok::kCreate, Tok::kTable, ParseCreateTable},
    {Tok::kCreate, Tok::kStreaming, ParseCreateTable, Feature::kDataSourceTables},
    {Tok::kCreate, Tok::kMaterialized, ParseCreateMaterializedTable, Feature::kConnectorTables},
    {Tok::kReplace, kAnything, ParseCreateTable, Feature::kReplaceTable},
    {Tok::kAlter, Tok::kTable, ParseAlterTable},
    {Tok::kAlter, Tok::kMaterialized, ParseAlterMaterializedTable, Feature::kConnectorTables},
    {Tok::kDrop, Tok::kTable, ParseDropTable},
    {Tok::kDrop, Tok::kMaterialized, ParseDropTable, Feature::kConnectorTables},
    {Tok::kTruncate, kAnything, ParseTruncateTable},
    {Tok::kAnalyze, kAnything, ParseAnalyze},
    {Tok::kMsck, kAnything, ParseRepairTable, Feature::kStorageClauses},
    {Tok::kRepair, kAnything, ParseRepairTable, Feature::kDataSourceTables},
    {Tok::kCreate, Tok::kIndex, ParseCreateIndex, Feature::kIndexes},
    {Tok::kAlter, Tok::kIndex, ParseAlterIndex, Feature::kIndexes},
    {Tok::kDrop, Tok::kIndex, ParseDropIndex, Feature::kIndexes},

    {Tok::kCreate, kAnything},
    {Tok::kAlter, kAnything},
    {Tok::kDrop, kAnything},
    {Tok::kComment, kAnything},

    {Tok::kSet, kAnything, ParseSet},
    {Tok::kReset, kAnything, ParseReset},
    {Tok::kUse, kAnything},
    {Tok::kDeclare, kAnything},
    {Tok::kExecute, kAnything},
    {Tok::kCall, kAnything},
    {Tok::kBegin, kAnything},

    {Tok::kExplain, kAnything},
    {Tok::kShow, kAnything},
    {Tok::kDescribe, kAnything},
    {Tok::kDesc, kAnything},

    {Tok::kCache, kAnything},
    {Tok::kUncache, kAnything},
    {Tok::kClear, kAnything},
    {Tok::kRefresh, kAnything},
    {Tok::kAdd, kAnything},
    {Tok::kList, kAnything},

    {Tok::kGrant, kAnything},
    {Tok::kRevoke, kAnything},
    {Tok::kExport, kAnything},
    {Tok::kImport, kAnything},
    {Tok::kLock, kAnything},
    {Tok::kUnlock, kAnything},
    {Tok::kStart, kAnything},
    {Tok::kCommit, kAnything},
    {Tok::kRollback, kAnything},
    {Tok::kDfs, kAnything},
};

bool IsModifier(Tok kind) {
  switch (kind) {
    case Tok::kGlobal:
    case Tok::kLocal:
    case Tok::kTemp:
    case Tok::kTemporary:
    case Tok::kSystem:
    case Tok::kExternal:
    case Tok::kManaged:
    case Tok::kTransactional:
    case Tok::kUnlogged:
    case Tok::kUnique:
    case Tok::kRecursive:
      return true;
    default:
      return false;
  }
}

Mark SecondWord(const Parser& p) {
  Mark word = p.mark() + 1;
  if (!p.AtAny({Tok::kCreate, Tok::kAlter, Tok::kDrop})) return word;
  if (p.At(Tok::kCreate, Tok::kOr) && p.Peek(2) == Tok::kReplace) word += 2;
  while (IsModifier(word->kind)) ++word;
  return word;
}

}  // namespace

const SqlNode* ParseStatement(Parser& p) {
  const Tok second = SecondWord(p)->kind;
  for (const StatementRow& row : kStatements) {
    if (row.feature != kEveryDialect && !p.Has(row.feature)) continue;
    if (p.At(row.first) && (row.second == kAnything || second == row.second)) {
      if (row.rule != nullptr) return row.rule(p);
      return p.NotImplemented(Concat("this ", Describe(row.first), " statement"));
    }
    p.NoteExpected(row.first);
  }
  return p.Fail("a statement");
}

}  // namespace aragonite

#include <algorithm>

#include "ast/writers/statement_words.h"
#include "base/ascii.h"

namespace aragonite {
namespace {

// Hive's client would take quotes for a part of the path.
void WritePath(SqlWriter& w, const SqlLiteral& path) {
  constexpr std::string_view kPunctuation = "/._-:@=?&+~";
  const std::string_view text = path.text();
  const bool is_plain = !text.empty() && std::all_of(text.begin(), text.end(), [&](char c) {
    return IsAsciiLetter(c) || IsAsciiDigit(c) || kPunctuation.find(c) != std::string_view::npos;
  });
  const bool starts_comment = text.find("--") != std::string_view::npos;
  if (is_plain && !starts_comment && w.dialect().Has(Feature::kClientCommands)) return w.Put(text);
  w.Put(path);
}

}  // namespace

void Write(SqlWriter& w, const SqlCommand& node) { w.Put(Spelling(node.word())); }

void Write(SqlWriter& w, const SqlUse& node) {
  const bool sets = node.object() == ObjectWord::kCatalog && w.dialect().Has(Feature::kNamespaces);
  w.Put(sets ? "SET" : "USE");
  w.PutWord(SpellingIn(w, node.object()));
  w.Put(' ', node.name());
}

void Write(SqlWriter& w, const SqlSetTimeZone& node) {
  w.Put("SET TIME ZONE ");
  node.zone() != nullptr ? w.Put(*node.zone()) : w.Put("LOCAL");
}

void Write(SqlWriter& w, const SqlDeclareVariables& node) {
  w.Put("DECLARE ", node.or_replace() ? "OR REPLACE " : "", "VARIABLE ", node.names());
  w.PutIf(" ", node.type());
  w.PutIf(" DEFAULT ", node.value());
}

void Write(SqlWriter& w, const SqlSetVariables& node) {
  w.Put("SET VARIABLE ", node.assignments());
}

void Write(SqlWriter& w, const SqlExecuteImmediate& node) {
  w.Put("EXECUTE IMMEDIATE ", node.text());
  w.PutIf(" INTO ", node.into());
  w.PutIf(" USING (", node.arguments(), ")");
}

void Write(SqlWriter& w, const SqlCallProcedure& node) {
  w.Put("CALL ", node.name(), '(', node.arguments(), ')');
}

void Write(SqlWriter& w, const SqlCacheTable& node) {
  w.Put("CACHE ", node.lazy() ? "LAZY " : "", "TABLE ", node.name());
  w.PutIf(" OPTIONS (", node.options(), ")");
  if (node.query() != nullptr) w.Put(" AS", NewLine(), *node.query());
}

void Write(SqlWriter& w, const SqlUncacheTable& node) {
  w.Put("UNCACHE TABLE ", node.if_exists() ? "IF EXISTS " : "", node.name());
}

void Write(SqlWriter& w, const SqlRefresh& node) {
  w.Put("REFRESH");
  w.PutWord(Spelling(node.object()));
  w.Put(' ', node.name());
}

void Write(SqlWriter& w, const SqlManageResources& node) {
  const bool deletes =
      node.verb() == ResourceVerb::kRemove && w.dialect().Has(Feature::kClientCommands);
  w.Put(deletes ? "DELETE" : Spelling(node.verb()), ' ', Spelling(node.word()));
  for (const SqlLiteral* path : node.paths()) {
    w.Put(' ');
    WritePath(w, *path);
  }
}

void Write(SqlWriter& w, const SqlManageModules& node) {
  w.Put(Spelling(node.verb()), ' ', node.names());
  w.PutIf(" WITH (", node.options(), ")");
}

void Write(SqlWriter& w, const SqlStopJob& node) {
  w.Put("STOP JOB ", node.job(), node.with_savepoint() ? " WITH SAVEPOINT" : "",
        node.with_drain() ? " WITH DRAIN" : "");
}

void Write(SqlWriter& w, const SqlStatementSet& node) {
  w.Put("STATEMENT SET", NewLine(), "BEGIN");
  w.Indented([&] {
    for (const SqlNode* insert : node.inserts()) w.Put(NewLine(), *insert, ';');
  });
  w.Put(NewLine(), "END");
}

void Write(SqlWriter& w, const SqlExecute& node) { w.Put("EXECUTE ", node.statement()); }

void Write(SqlWriter& w, const SqlCompilePlan& node) {
  w.Put("COMPILE ", node.and_execute() ? "AND EXECUTE " : "", "PLAN ", node.path(),
        node.if_not_exists() ? " IF NOT EXISTS" : "", " FOR", NewLine(), node.statement());
}

void Write(SqlWriter& w, const SqlExecutePlan& node) { w.Put("EXECUTE PLAN ", node.path()); }

}  // namespace aragonite

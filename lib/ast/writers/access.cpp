#include "ast/writers/statement_words.h"
#include "base/concat.h"

namespace aragonite {

void Write(SqlWriter& w, const SqlPrincipal& node) {
  w.Put(Spelling(node.word()), node.word() == PrincipalWord::kAny ? "" : " ", node.name());
}

void Write(SqlWriter& w, const SqlPrivilege& node) {
  w.Put(Spelling(node.word()));
  w.PutIf(" (", node.columns(), ")");
}

void Write(SqlWriter& w, const SqlSecurable& node) {
  if (node.object() == ObjectWord::kNone) return w.Put("ALL");
  w.Put(SpellingIn(w, node.object()), ' ', node.names());
  w.PutIf(" (", node.columns(), ")");
  w.PutIf(" ", node.partition());
}

void Write(SqlWriter& w, const SqlGrant& node) {
  const std::string_view option = node.roles().empty() ? "GRANT OPTION" : "ADMIN OPTION";
  w.Put(node.revoke() ? "REVOKE " : "GRANT ");
  if (node.revoke() && node.option()) w.Put(option, " FOR ");
  w.Put(node.privileges());
  w.PutIf(w.dialect().Has(Feature::kTypedPrincipals) ? "ROLE " : "", node.roles());
  w.PutIf(" ON ", node.on());
  w.Put(node.revoke() ? " FROM " : " TO ", node.principals());
  if (!node.revoke() && node.option()) w.Put(" WITH ", option);
  w.PutWord(Spelling(node.behavior()));
}

void Write(SqlWriter& w, const SqlCreateRole& node) { w.Put("CREATE ROLE ", node.name()); }

void Write(SqlWriter& w, const SqlSetRole& node) {
  w.Put("SET ROLE ");
  node.name() != nullptr ? w.Put(*node.name()) : w.Put(node.all() ? "ALL" : "NONE");
}

void Write(SqlWriter& w, const SqlTransaction& node) {
  w.Put(Spelling(node.verb()));
  w.PutIf(" ", node.savepoint());
  Separator comma(",");
  if (node.isolation() != IsolationLevel::kDefault) {
    w.Put(comma(), " ISOLATION LEVEL ", Spelling(node.isolation()));
  }
  if (node.access() != AccessMode::kDefault) w.Put(comma(), ' ', Spelling(node.access()));
  if (node.deferrable()) w.Put(comma(), " DEFERRABLE");
  if (node.not_deferrable()) w.Put(comma(), " NOT DEFERRABLE");
  if (node.chain()) w.Put(" AND CHAIN");
}

void Write(SqlWriter& w, const SqlSetAutocommit& node) {
  w.Put("SET AUTOCOMMIT ", node.on() ? "TRUE" : "FALSE");
}

void Write(SqlWriter& w, const SqlAbort& node) {
  w.Put(Spelling(node.word()));
  for (const SqlLiteral* id : node.ids()) w.Put(' ', *id);
}

void Write(SqlWriter& w, const SqlLock& node) {
  w.Put(node.mode() == LockMode::kUnlock ? "UNLOCK " : "LOCK ", Spelling(node.object()), ' ',
        node.name());
  w.PutIf(" ", node.partition());
  w.PutWord(Spelling(node.mode()));
}

}  // namespace aragonite

// Roles, GRANT and REVOKE.

#include "parser/statement_rules.h"

namespace aragonite {
namespace {

std::optional<PrivilegeWord> AcceptPrivilegeWord(Parser& p) {
  using enum PrivilegeWord;
  const bool is_standard = !p.Has(Feature::kTypedPrincipals);
  if (is_standard && p.Accept(Tok::kAll, Tok::kPrivileges)) return kAll;
  if (const auto word = AcceptOption(p, {kAll, kSelect, kInsert, kUpdate, kDelete, kCreate})) {
    return word;
  }
  if (!is_standard) return AcceptOption(p, {kAlter, kDrop, kIndex, kLock, kShowDatabase});
  return AcceptOption(p,
                      {kTruncate, kReferences, kTrigger, kUsage, kExecute, kConnect, kTemporary});
}

// Null if no privilege is at the cursor.
const SqlList* AcceptPrivileges(Parser& p) {
  ListBuilder privileges(p);
  const Mark first = p.mark();
  do {
    const Mark start = p.mark();
    const std::optional<PrivilegeWord> word = AcceptPrivilegeWord(p);
    if (!word) {
      if (start != first) p.Fail("a privilege");
      break;
    }
    const SqlList* columns = p.At(Tok::kLeftParen) ? ParseNameList(p) : nullptr;
    privileges.Add(p.Make<SqlPrivilege>(start, {.word = *word, .columns = columns}));
  } while (p.Accept(Tok::kComma));
  return privileges.Finish();
}

// [TABLE] name [(columns)] [partition] | DATABASE name | URI path | SERVER name
const SqlSecurable* ParseSecurable(Parser& p, bool takes_columns) {
  using enum ObjectWord;
  const Mark start = p.mark();
  const bool is_standard = !p.Has(Feature::kTypedPrincipals);
  SqlSecurable::Fields on = {.object = AcceptObjectWord(p, {kTable, kDatabase})};
  if (on.object == kNone && p.ReadsAsKeyword()) {
    on.object = is_standard ? AcceptObjectWord(p, {kFunction, kProcedure})
                            : AcceptObjectWord(p, {kUri, kServer});
  }
  if (on.object == kNone) on.object = kTable;
  ListBuilder names(p);
  do {
    names.Add(on.object == kUri ? ParseClauseString(p) : ParseNameOf(p, on.object));
  } while (is_standard && p.Accept(Tok::kComma));
  on.names = names.Finish();
  if (on.object == kTable && !is_standard) {
    if (takes_columns && p.At(Tok::kLeftParen)) on.columns = ParseNameList(p);
    on.partition = AcceptPartitionSpec(p);
  }
  return p.Make<SqlSecurable>(start, on);
}

// {privileges [ON object] | [ROLE] roles}. `option` is GRANT or ADMIN if REVOKE has named one.
void ParseGranted(Parser& p, Tok option, SqlGrant::Fields& grant) {
  const bool is_standard = !p.Has(Feature::kTypedPrincipals);
  if (option != Tok::kAdmin) grant.privileges = AcceptPrivileges(p);
  if (grant.privileges == nullptr) {
    if (option == Tok::kGrant) p.Fail("a privilege");
    if (!is_standard) p.AcceptUnlessName(Tok::kRole);
    grant.roles = p.CommaList(ParseName);
  } else if (is_standard || p.At(Tok::kOn)) {
    p.Expect(Tok::kOn);
    grant.on = ParseSecurable(p, /*takes_columns=*/false);
  }
}

}  // namespace

const SqlPrincipal* ParsePrincipal(Parser& p) {
  using enum PrincipalWord;
  const Mark start = p.mark();
  const PrincipalWord word = p.Has(Feature::kTypedPrincipals)
                                 ? ParseOption(p, "USER, GROUP or ROLE", {kUser, kGroup, kRole})
                                 : AcceptOption(p, {kGroup}).value_or(kAny);
  return p.Make<SqlPrincipal>(start, {.word = word, .name = ParseName(p)});
}

const SqlNode* ParseGrant(Parser& p) {
  const Mark start = &p.Advance();
  SqlGrant::Fields grant = {.revoke = start->kind == Tok::kRevoke};
  grant.option =
      grant.revoke && (AcceptPhrase(p, "GRANT OPTION FOR") || AcceptPhrase(p, "ADMIN OPTION FOR"));
  ParseGranted(p, grant.option ? start[1].kind : Tok::kOption, grant);
  p.Expect(grant.revoke ? Tok::kFrom : Tok::kTo);
  grant.principals = p.CommaList(ParsePrincipal);
  if (!grant.revoke) {
    grant.option =
        AcceptPhrase(p, grant.roles != nullptr ? "WITH ADMIN OPTION" : "WITH GRANT OPTION");
  } else if (!p.Has(Feature::kTypedPrincipals)) {
    grant.behavior = AcceptDropBehavior(p);
  }
  return p.Make<SqlGrant>(start, grant);
}

const SqlNode* ParseShowGrants(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kShow, Tok::kGrant);
  SqlShowGrants::Fields show;
  if (p.AtAny({Tok::kUser, Tok::kGroup, Tok::kRole})) show.principal = ParsePrincipal(p);
  if (p.Accept(Tok::kOn)) {
    const Mark on = p.mark();
    show.on = p.Accept(Tok::kAll) ? p.Make<SqlSecurable>(on, {})
                                  : ParseSecurable(p, /*takes_columns=*/true);
  }
  return p.Make<SqlShowGrants>(start, show);
}

const SqlNode* ParseCreateRole(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kCreate, Tok::kRole);
  return p.Make<SqlCreateRole>(start, {.name = ParseName(p)});
}

const SqlNode* ParseSetRole(Parser& p) {
  if (!IsWord(p.Peek(2)) || p.Peek(2) == Tok::kTo) return ParseSet(p);
  const Mark start = p.mark();
  p.Expect(Tok::kSet, Tok::kRole);
  SqlSetRole::Fields role = {.all = p.Has(Feature::kTypedPrincipals) && p.Accept(Tok::kAll)};
  if (!role.all && !p.Accept(Tok::kNone)) role.name = ParseName(p);
  return p.Make<SqlSetRole>(start, role);
}

}  // namespace aragonite

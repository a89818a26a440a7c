// ALTER of a catalog, a database, a view or a model. Most of the actions are those of a table.

#include "parser/statement_rules.h"
#include "parser/tables.h"

namespace aragonite {
namespace {

// word value
template <typename ParseValue>
const SqlNode* AcceptAttribute(Parser& p, std::initializer_list<AttributeWord> words,
                               ParseValue parse_value) {
  const Mark start = p.mark();
  const std::optional<AttributeWord> word = AcceptOption(p, words);
  if (!word) return nullptr;
  return p.Make<SqlSetAttribute>(start, {.word = *word, .value = parse_value(p)});
}

const SqlNode* AcceptCatalogAction(Parser& p) {
  const SqlNode* comment = AcceptAttribute(p, {AttributeWord::kComment}, ParseClauseString);
  return comment != nullptr ? comment : AcceptSetOrResetOptions(p);
}

// {SET | UNSET} {DBPROPERTIES | PROPERTIES} (properties)
const SqlNode* AcceptDatabaseProperties(Parser& p) {
  const Mark start = p.mark();
  const bool has_namespaces = p.Has(Feature::kNamespaces);
  const auto accept_words = [&](Tok verb) {
    return p.Accept(verb, Tok::kDbproperties) ||
           (has_namespaces && p.Accept(verb, Tok::kProperties));
  };
  const bool sets = accept_words(Tok::kSet);
  if (!sets && !(has_namespaces && accept_words(Tok::kUnset))) return nullptr;
  const SqlList* properties = sets ? ParsePropertyList(p) : ParsePropertyKeys(p);
  RefuseReservedDatabaseKeys(p, properties);
  if (sets) return p.Make<SqlSetProperties>(start, {.properties = properties});
  return p.Make<SqlUnsetProperties>(start, {.keys = properties});
}

const SqlNode* AcceptDatabaseAction(Parser& p) {
  using enum AttributeWord;
  if (p.Has(Feature::kStandardDefinitions)) {
    const SqlNode* owner = AcceptAttribute(p, {kOwner}, ParseName);
    return owner != nullptr ? owner : AcceptRenameTo(p);
  }
  if (p.Has(Feature::kWithOptions)) return p.At(Tok::kSet) ? AcceptSetOrResetOptions(p) : nullptr;
  if (const SqlNode* action = AcceptDatabaseProperties(p)) return action;
  if (const SqlNode* action = AcceptAttribute(p, {kLocation}, ParseClauseString)) return action;
  if (p.Has(Feature::kNamespaces)) {
    const Mark start = p.mark();
    const SqlNode* collation = AcceptDatabaseCollation(p);
    if (collation == nullptr) return nullptr;
    return p.Make<SqlSetAttribute>(start, {.word = kCollation, .value = collation});
  }
  const SqlNode* owner = AcceptAttribute(p, {kOwnerUser, kOwnerGroup, kOwnerRole}, ParseName);
  return owner != nullptr ? owner : AcceptAttribute(p, {kManagedLocation}, ParseClauseString);
}

// WITH SCHEMA binding, where `schema` is no CTE.
const SqlNode* AcceptSchemaBinding(Parser& p) {
  const Mark start = p.mark();
  if (!p.Has(Feature::kSourceViews) || p.Peek(2) == Tok::kAs || p.Peek(2) == Tok::kLeftParen ||
      !p.Accept(Tok::kWith, Tok::kSchema)) {
    return nullptr;
  }
  return p.Make<SqlSetSchemaBinding>(start, {.binding = ParseSchemaBinding(p)});
}

const SqlNode* AcceptViewAction(Parser& p) {
  using enum AttributeWord;
  if (!p.Has(Feature::kWarehouseClauses)) {
    if (const SqlNode* rename = AcceptRenameTo(p)) return rename;
    if (p.Has(Feature::kStandardDefinitions)) {
      return AcceptAttribute(p, {kOwner, kSchema}, ParseName);
    }
    return AcceptAttribute(p, {kQuery}, ParseQuery);
  }
  const Mark start = p.mark();
  // Hive takes AS before any action.
  if (!p.Accept(Tok::kAs) || p.Has(Feature::kSerdeTables)) {
    if (const SqlNode* action = AcceptTableOrViewAction(p)) return action;
    if (const SqlNode* action = AcceptSchemaBinding(p)) return action;
  }
  return p.Make<SqlSetAttribute>(start, {.word = kQuery, .value = ParseViewQuery(p)});
}

const SqlNode* AcceptMaterializedViewAction(Parser& p) {
  using enum PlainActionWord;
  if (p.Has(Feature::kStandardDefinitions)) return AcceptViewAction(p);
  const Mark start = p.mark();
  const auto word = AcceptOption(p, {kEnableRewrite, kDisableRewrite, kRebuild});
  return word ? p.Make<SqlPlainAction>(start, {.word = *word}) : nullptr;
}

const SqlNode* AcceptActionOn(Parser& p, ObjectWord object) {
  switch (object) {
    case ObjectWord::kCatalog:
      return AcceptCatalogAction(p);
    case ObjectWord::kDatabase:
      return AcceptDatabaseAction(p);
    case ObjectWord::kView:
      return AcceptViewAction(p);
    case ObjectWord::kMaterializedView:
      return AcceptMaterializedViewAction(p);
    default:
      if (const SqlNode* rename = AcceptRenameTo(p)) return rename;
      return AcceptSetOrResetOptions(p);
  }
}

}  // namespace

const SqlNode* ParseAlterObject(Parser& p) {
  using enum ObjectWord;
  const Mark start = &p.Advance();
  SqlAlterObject::Fields alter = {
      .object = ParseObjectWord(p, {kView, kDatabase, kCatalog, kModel, kMaterializedView})};
  if (alter.object == kModel ||
      (p.Has(Feature::kStandardDefinitions) && alter.object != kDatabase)) {
    alter.if_exists = AcceptIfExists(p);
  }
  alter.name = ParseNameOf(p, alter.object);
  alter.action = AcceptActionOn(p, alter.object);
  if (alter.action == nullptr) return p.Fail("a change to make");
  return p.Make<SqlAlterObject>(start, alter);
}

}  // namespace aragonite

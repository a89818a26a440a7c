// CREATE CATALOG and CREATE DATABASE.

#include "parser/statement_rules.h"

namespace aragonite {
namespace {

// [COMMENT comment | LOCATION location | DEFAULT COLLATION name |
// WITH {DBPROPERTIES | PROPERTIES} (properties)]...
void ParseClausesInAnyOrder(Parser& p, SqlCreateDatabase::Fields& database) {
  Tok earlier_word = Tok::kWith;
  const auto accept_properties = [&](Parser& /*p*/) -> const SqlList* {
    const Mark start = p.mark();
    if (!p.Accept(Tok::kWith, Tok::kDbproperties) && !p.Accept(Tok::kWith, Tok::kProperties)) {
      return nullptr;
    }
    if (database.properties != nullptr && earlier_word != start[1].kind) {
      p.Refuse("UNSUPPORTED_FEATURE.SET_PROPERTIES_AND_DBPROPERTIES", p.SpanFrom(start),
               "give either PROPERTIES or DBPROPERTIES");
    }
    earlier_word = start[1].kind;
    return ParsePropertyList(p);
  };
  while (TakeOnce(p, database.comment, AcceptComment) ||
         TakeOnce(p, database.location, AcceptLocation) ||
         TakeOnce(p, database.collation, AcceptDatabaseCollation) ||
         TakeOnce(p, database.properties, accept_properties)) {
  }
  RefuseReservedDatabaseKeys(p, database.properties);
}

}  // namespace

const SqlIdentifier* AcceptDatabaseCollation(Parser& p) {
  const SqlIdentifier* collation = AcceptDefaultCollation(p);
  if (collation != nullptr && !p.Has(Feature::kDatabaseCollations)) {
    p.Refuse("UNSUPPORTED_FEATURE.SCHEMA_LEVEL_COLLATIONS", collation->span(),
             "a database has no collation unless spark.sql.collation.schemaLevel.enabled is set");
  }
  return collation;
}

void RefuseReservedDatabaseKeys(Parser& p, const SqlList* properties) {
  if (!p.Has(Feature::kNamespaces)) return;
  for (const SqlProperty* property : SqlListView<SqlProperty>(properties)) {
    const std::string_view key = property->key().text();
    if (key != "location" && key != "owner") continue;
    p.Refuse("UNSUPPORTED_FEATURE.SET_NAMESPACE_PROPERTY", property->span(), Quoted(key),
             " is a reserved property of a database");
  }
}

const SqlNode* ParseCreateCatalog(Parser& p) {
  const Mark start = ParseDefinitionHead(p, ObjectWord::kCatalog).start;
  p.Expect(Tok::kCatalog);
  return p.Make<SqlCreateCatalog>(start, {.if_not_exists = AcceptIfNotExists(p),
                                          .name = ParseName(p),
                                          .comment = AcceptComment(p),
                                          .properties = AcceptProperties(p, Tok::kWith)});
}

// Flink takes OR REPLACE and TEMPORARY before a catalog or a database, and ignores them.
const SqlNode* ParseCreateDatabase(Parser& p) {
  const Mark start = ParseDefinitionHead(p, ObjectWord::kDatabase).start;
  ParseObjectWord(p, {ObjectWord::kDatabase});
  SqlCreateDatabase::Fields database = {.if_not_exists = AcceptIfNotExists(p),
                                        .name = ParseNameOf(p, ObjectWord::kDatabase)};
  if (p.Has(Feature::kNamespaces)) {
    ParseClausesInAnyOrder(p, database);
  } else if (p.Has(Feature::kWarehouseClauses)) {
    database.comment = AcceptComment(p);
    database.location = AcceptLocation(p);
    if (p.Accept(Tok::kManagedlocation)) database.managed_location = ParseClauseString(p);
    if (p.Accept(Tok::kWith, Tok::kDbproperties)) database.properties = ParsePropertyList(p);
  } else if (p.Has(Feature::kWithOptions)) {
    if (p.Accept(Tok::kComment)) database.comment = ParseOneString(p);
    database.properties = AcceptProperties(p, Tok::kWith);
  } else if (p.Accept(Tok::kAuthorization)) {
    database.owner = ParseName(p);
  }
  return p.Make<SqlCreateDatabase>(start, database);
}

}  // namespace aragonite

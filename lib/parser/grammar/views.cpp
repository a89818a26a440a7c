// CREATE VIEW, and the objects that keep a query's result.

#include "parser/statement_rules.h"
#include "parser/tables.h"

namespace aragonite {
namespace {

const SqlViewColumn* ParseViewColumn(Parser& p) {
  const Mark start = p.mark();
  SqlViewColumn::Fields column = {.name = ParseName(p)};
  if (p.Has(Feature::kWarehouseClauses)) column.comment = AcceptComment(p);
  return p.Make<SqlViewColumn>(start, column);
}

// keyword ON (columns)
const SqlList* AcceptColumnsOn(Parser& p, Tok keyword) {
  return p.Accept(keyword, Tok::kOn) ? ParseNameList(p) : nullptr;
}

const SqlList* AcceptPartitionedOn(Parser& p) { return AcceptColumnsOn(p, Tok::kPartitioned); }

bool TakeSchemaBinding(Parser& p, SchemaBinding& binding) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kWith, Tok::kSchema)) return false;
  if (std::exchange(binding, ParseSchemaBinding(p)) != SchemaBinding::kDefault) {
    RefuseRepeatedClause(p, start);
  }
  return true;
}

void RefuseQualifiedTemporaryView(Parser& p, const SqlNode& name) {
  if (CountParts(name) < 2) return;
  p.Refuse(CountParts(name) == 2 ? "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS"
                                 : "IDENTIFIER_TOO_MANY_NAME_PARTS",
           name.span(), "the name of a temporary view has one part");
}

void RefuseClashingClauses(Parser& p, SourceSpan span, const SqlCreateView::Fields& view) {
  const auto refuse = [&](std::string_view why) {
    p.Refuse("INVALID_STATEMENT_OR_CLAUSE", span, why);
  };
  if (view.partitioned_on != nullptr) refuse("a view cannot be partitioned in this dialect");
  if (view.or_replace && view.if_not_exists) refuse("give either OR REPLACE or IF NOT EXISTS");
  if (view.lifetime == Lifetime::kPermanent) return;
  if (view.properties != nullptr) refuse("a temporary view cannot have TBLPROPERTIES");
  if (view.binding != SchemaBinding::kDefault) {
    p.Refuse("UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE", span,
             "a temporary view cannot have WITH SCHEMA");
  }
  if (view.if_not_exists) refuse("a temporary view cannot have IF NOT EXISTS");
  RefuseQualifiedTemporaryView(p, *view.name);
}

// Whether USING, or a list of columns with types, is at the cursor.
bool AtSourceOfView(const Parser& p) {
  if (!p.At(Tok::kLeftParen)) return p.At(Tok::kUsing);
  return IsWord(p.Peek(2)) && p.Peek(2) != Tok::kComment;
}

// [(columns)] USING provider [OPTIONS (options)]
const SqlNode* ParseViewUsing(Parser& p, const DefinitionHead& head, const SqlNode* name) {
  SqlCreateViewUsing::Fields view = {
      .or_replace = head.or_replace, .lifetime = head.lifetime, .name = name};
  if (p.At(Tok::kLeftParen)) view.columns = p.ParenthesizedList(ParsePlainColumn);
  p.Expect(Tok::kUsing);
  view.provider = ParseQualifiedName(p);
  view.options = AcceptProperties(p, Tok::kOptions);
  RefuseQualifiedTemporaryView(p, *name);
  return p.Make<SqlCreateViewUsing>(head.start, view);
}

// [WITH [CASCADED | LOCAL] CHECK OPTION]
CheckOption AcceptCheckOption(Parser& p) {
  if (AcceptPhrase(p, "WITH CHECK OPTION")) return CheckOption::kCascaded;
  return AcceptOption(p, {CheckOption::kCascaded, CheckOption::kLocal})
      .value_or(CheckOption::kNone);
}

void ParseWarehouseClauses(Parser& p, SqlCreateMaterializedView::Fields& view) {
  view.rewrite = AcceptOption(p, {QueryRewrite::kEnable, QueryRewrite::kDisable})
                     .value_or(QueryRewrite::kDefault);
  view.comment = AcceptComment(p);
  view.partitioned_on = AcceptPartitionedOn(p);
  view.clustered_on = AcceptColumnsOn(p, Tok::kClustered);
  if (view.clustered_on == nullptr) view.distributed_on = AcceptColumnsOn(p, Tok::kDistributed);
  if (view.distributed_on != nullptr) {
    p.Expect(Tok::kSorted, Tok::kOn);
    view.sorted_on = ParseNameList(p);
  }
  view.row_format = AcceptRowFormat(p);
  view.storage = AcceptStorage(p);
  view.location = AcceptLocation(p);
  view.properties = AcceptTableProperties(p);
}

}  // namespace

const SqlNode* ParseViewQuery(Parser& p) {
  // Hive's grammar has FROM first only in a statement or a subquery.
  if (p.At(Tok::kFrom) && p.Has(Feature::kSerdeTables)) return p.Fail("SELECT");
  return ParseQuery(p);
}

SchemaBinding ParseSchemaBinding(Parser& p) {
  using enum SchemaBinding;
  return ParseOption(p, "a mode of binding", {kBinding, kCompensation, kEvolution, kTypeEvolution});
}

const SqlNode* ParseCreateView(Parser& p) {
  const DefinitionHead head = ParseDefinitionHead(p, ObjectWord::kView);
  const bool is_standard = p.Has(Feature::kStandardDefinitions);
  const bool has_sources = p.Has(Feature::kSourceViews);
  SqlCreateView::Fields view = {.or_replace = head.or_replace,
                                .lifetime = head.lifetime,
                                .recursive = is_standard && p.Accept(Tok::kRecursive)};
  p.Expect(Tok::kView);
  view.if_not_exists = AcceptIfNotExists(p);
  view.name = ParseNameOf(p, ObjectWord::kView);
  if (has_sources && view.lifetime != Lifetime::kPermanent && !view.if_not_exists &&
      AtSourceOfView(p)) {
    return ParseViewUsing(p, head, view.name);
  }
  if (p.At(Tok::kLeftParen) || view.recursive) view.columns = p.ParenthesizedList(ParseViewColumn);
  if (has_sources) {
    while (TakeOnce(p, view.comment, AcceptComment) || TakeSchemaBinding(p, view.binding) ||
           TakeOnce(p, view.collation, AcceptDefaultCollation) ||
           TakeOnce(p, view.partitioned_on, AcceptPartitionedOn) ||
           TakeOnce(p, view.properties, AcceptTableProperties)) {
    }
    RefuseClashingClauses(p, p.SpanFrom(head.start), view);
  } else if (!is_standard) {
    view.comment = AcceptComment(p);
    if (p.Has(Feature::kWarehouseClauses)) {
      view.partitioned_on = AcceptPartitionedOn(p);
      view.properties = AcceptTableProperties(p);
    }
  }
  p.Expect(Tok::kAs);
  view.query = ParseViewQuery(p);
  if (is_standard) view.check = AcceptCheckOption(p);
  return p.Make<SqlCreateView>(head.start, view);
}

const SqlNode* ParseCreateMaterializedView(Parser& p) {
  const Mark start = ParseDefinitionHead(p, ObjectWord::kMaterializedView).start;
  const bool is_standard = p.Has(Feature::kStandardDefinitions);
  p.Expect(Tok::kMaterialized, Tok::kView);
  SqlCreateMaterializedView::Fields view = {.if_not_exists = AcceptIfNotExists(p),
                                            .name = ParseNameOf(p, ObjectWord::kView)};
  if (!is_standard) {
    ParseWarehouseClauses(p, view);
  } else if (p.At(Tok::kLeftParen)) {
    view.columns = ParseNameList(p);
  }
  p.Expect(Tok::kAs);
  view.query = ParseViewQuery(p);
  if (is_standard && p.Accept(Tok::kWith)) {
    view.no_data = p.Accept(Tok::kNo);
    p.Expect(Tok::kData);
  }
  return p.Make<SqlCreateMaterializedView>(start, view);
}

const SqlNode* ParseCreatePipelineView(Parser& p) {
  const Mark start = &p.Advance();
  p.Expect(Tok::kMaterialized, Tok::kView);
  SqlCreateTable::Fields view = {.word = TableWord::kMaterialized,
                                 .if_not_exists = AcceptIfNotExists(p),
                                 .name = ParseObjectName(p)};
  if (!p.Accept(Tok::kLeftParen, Tok::kRightParen) && p.At(Tok::kLeftParen)) {
    view.elements = p.ParenthesizedList(ParseTableElement);
  }
  view.provider = AcceptProvider(p);
  ParseDataSourceClauses(p, view);
  if (p.Accept(Tok::kAs)) {
    view.query = ParseQuery(p);
  } else {
    p.Refuse("INVALID_STATEMENT_OR_CLAUSE", p.SpanFrom(start), "a materialized view needs a query");
  }
  return p.Make<SqlCreateTable>(start, view);
}

const SqlNode* ParseCreateFlow(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kCreate, Tok::kFlow);
  SqlCreateFlow::Fields flow = {.name = ParseObjectName(p), .comment = AcceptComment(p)};
  p.Expect(Tok::kAs);
  flow.insert = p.At(Tok::kInsert) ? ParseInsert(p) : p.Fail("INSERT");
  return p.Make<SqlCreateFlow>(start, flow);
}

}  // namespace aragonite

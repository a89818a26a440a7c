// Small clauses of DDL, and how a table's rows are stored.

#include "parser/table_clauses.h"

namespace aragonite {
namespace {

// TERMINATED BY 'text'
const SqlLiteral* ParseTerminator(Parser& p) {
  p.Expect(Tok::kTerminated, Tok::kBy);
  return ParseClauseString(p);
}

const SqlNode* ParseDelimitedFormat(Parser& p, Mark start) {
  p.Expect(Tok::kDelimited);
  SqlDelimitedFormat::Fields format;
  if (p.Accept(Tok::kFields)) {
    format.field_end = ParseTerminator(p);
    if (p.Accept(Tok::kEscaped, Tok::kBy)) format.escape = ParseClauseString(p);
  }
  if (p.Accept(Tok::kCollection, Tok::kItems)) format.item_end = ParseTerminator(p);
  if (p.Accept(Tok::kMap, Tok::kKeys)) format.key_end = ParseTerminator(p);
  if (p.Accept(Tok::kLines)) {
    format.line_end = ParseTerminator(p);
    if (p.Has(Feature::kEarlyClauseChecks) && format.line_end->text() != "\n") {
      p.Refuse("INVALID_STATEMENT_OR_CLAUSE", format.line_end->span(),
               "lines can only be terminated by '\\n'");
    }
  }
  if (p.Accept(Tok::kNull, Tok::kDefined)) {
    p.Expect(Tok::kAs);
    format.null_text = ParseClauseString(p);
  }
  return p.Make<SqlDelimitedFormat>(start, format);
}

// column [ASC | DESC] [NULLS FIRST | NULLS LAST]
const SqlNode* ParseBucketOrder(Parser& p) {
  const Mark start = p.mark();
  SqlSortItem::Fields item = {.expression = ParseName(p)};
  if (p.Accept(Tok::kAsc)) {
    item.direction = SortDirection::kAsc;
  } else if (p.Accept(Tok::kDesc)) {
    item.direction = SortDirection::kDesc;
    if (p.Has(Feature::kEarlyClauseChecks)) {
      p.Refuse("INVALID_STATEMENT_OR_CLAUSE", p.SpanFrom(start),
               "buckets can only be sorted in ascending order");
    }
  }
  if (p.Has(Feature::kSerdeTables) && p.Accept(Tok::kNulls)) {
    item.nulls = p.Accept(Tok::kFirst) ? NullOrder::kFirst : NullOrder::kLast;
    if (item.nulls == NullOrder::kLast) p.Expect(Tok::kLast);
  }
  return p.Make<SqlSortItem>(start, item);
}

}  // namespace

bool AcceptIfExists(Parser& p) { return p.Accept(Tok::kIf, Tok::kExists); }

bool AcceptIfNotExists(Parser& p) {
  if (!p.At(Tok::kIf, Tok::kNot) && !p.At(Tok::kIf, Tok::kBang)) return false;
  p.Advance();
  AcceptNot(p);
  p.Expect(Tok::kExists);
  return true;
}

DropBehavior AcceptDropBehavior(Parser& p) {
  if (p.Accept(Tok::kRestrict)) return DropBehavior::kRestrict;
  return p.Accept(Tok::kCascade) ? DropBehavior::kCascade : DropBehavior::kDefault;
}

const SqlLiteral* ParseClauseString(Parser& p) {
  return p.Has(Feature::kJoinedClauseStrings) ? ParseString(p) : ParseOneString(p);
}

const SqlLiteral* AcceptComment(Parser& p) {
  return p.Accept(Tok::kComment) ? ParseClauseString(p) : nullptr;
}

const SqlLiteral* AcceptLocation(Parser& p) {
  return p.Accept(Tok::kLocation) ? ParseClauseString(p) : nullptr;
}

const SqlIdentifier* AcceptDefaultCollation(Parser& p) {
  return p.Accept(Tok::kDefault, Tok::kCollation) ? ParseName(p) : nullptr;
}

const SqlNode* AcceptRowFormat(Parser& p) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kRow, Tok::kFormat)) return nullptr;
  p.Require(Feature::kStorageClauses, start);
  if (!p.Accept(Tok::kSerde)) return ParseDelimitedFormat(p, start);
  return p.Make<SqlSerdeFormat>(
      start, {.serde = ParseClauseString(p), .properties = AcceptSerdeProperties(p)});
}

const SqlFileFormat* ParseFileFormat(Parser& p) {
  const Mark start = p.mark();
  if (!p.At(Tok::kInputformat, Tok::kStringLiteral)) {
    return p.Make<SqlFileFormat>(start, {.name = ParseName(p)});
  }
  p.Advance();
  SqlFileFormat::Fields format = {.input = ParseClauseString(p)};
  p.Expect(Tok::kOutputformat);
  format.output = ParseClauseString(p);
  // After STORED AS, the serde is in ROW FORMAT instead.
  if (start[-1].kind == Tok::kFileformat) {
    p.Expect(Tok::kSerde);
    format.serde = ParseClauseString(p);
  }
  if (p.Has(Feature::kStorageHandlers) && p.Accept(Tok::kInputdriver)) {
    format.input_driver = ParseClauseString(p);
    p.Expect(Tok::kOutputdriver);
    format.output_driver = ParseClauseString(p);
  }
  return p.Make<SqlFileFormat>(start, format);
}

const SqlStorage* AcceptStorage(Parser& p) {
  const Mark start = p.mark();
  SqlStorage::Fields storage;
  const bool has_handlers = p.Has(Feature::kStorageHandlers);
  if (p.Accept(Tok::kStored, Tok::kBy)) {
    if (has_handlers && !p.At(Tok::kStringLiteral)) {
      storage.handler = ParseName(p);
    } else {
      storage.handler = ParseClauseString(p);
    }
    storage.properties = AcceptSerdeProperties(p);
    if (!has_handlers) {
      p.Refuse("INVALID_STATEMENT_OR_CLAUSE", p.SpanFrom(start),
               "STORED BY is not supported in this dialect");
    }
  }
  if (p.Accept(Tok::kStored, Tok::kAs)) storage.format = ParseFileFormat(p);
  if (storage.handler == nullptr && storage.format == nullptr) return nullptr;
  p.Require(Feature::kStorageClauses, start);
  return p.Make<SqlStorage>(start, storage);
}

const SqlBuckets* AcceptBuckets(Parser& p) {
  const Mark start = p.mark();
  if (!p.Accept(Tok::kClustered, Tok::kBy)) return nullptr;
  SqlBuckets::Fields buckets = {.columns = ParseNameList(p)};
  if (p.Accept(Tok::kSorted, Tok::kBy)) buckets.sorted_by = p.ParenthesizedList(ParseBucketOrder);
  p.Expect(Tok::kInto);
  buckets.count = ParseInteger(p);
  p.Expect(Tok::kBuckets);
  return p.Make<SqlBuckets>(start, buckets);
}

void RefuseRepeatedClause(Parser& p, Mark start) {
  p.Refuse("DUPLICATE_CLAUSES", p.SpanFrom(start), "the statement has a clause that starts with ",
           Describe(start->kind), " already");
}

}  // namespace aragonite

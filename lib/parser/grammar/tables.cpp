// CREATE TABLE and ALTER TABLE.

#include "parser/table_clauses.h"

namespace aragonite {
namespace {

enum class ConstraintOwner : uint8_t { kColumn, kTable };

// [[NOT] ENFORCED | RELY | NORELY]...
void ParseCharacteristics(Parser& p, SqlConstraint::Fields& constraint) {
  while (true) {
    const Mark start = p.mark();
    bool repeated = false;
    if (p.Accept(Tok::kEnforced) || p.Accept(Tok::kNot, Tok::kEnforced)) {
      repeated = constraint.enforcement != Enforcement::kDefault;
      constraint.enforcement =
          start->kind == Tok::kNot ? Enforcement::kNotEnforced : Enforcement::kEnforced;
    } else if (p.Accept(Tok::kRely) || p.Accept(Tok::kNorely)) {
      repeated = constraint.reliance != Reliance::kDefault;
      constraint.reliance = start->kind == Tok::kRely ? Reliance::kRely : Reliance::kNoRely;
    } else {
      return;
    }
    if (repeated) {
      p.Refuse("INVALID_CONSTRAINT_CHARACTERISTICS", p.SpanFrom(start),
               "this repeats or contradicts an earlier characteristic of the constraint");
    }
  }
}

// [CONSTRAINT name] {CHECK (condition) | {PRIMARY KEY | UNIQUE} (columns) |
// FOREIGN KEY (columns) REFERENCES table [(columns)]} characteristics
// On a column, the constraint's own columns and FOREIGN KEY are left out.
const SqlConstraint* ParseConstraint(Parser& p, ConstraintOwner owner) {
  const Mark start = p.mark();
  const bool of_table = owner == ConstraintOwner::kTable;
  SqlConstraint::Fields constraint;
  if (p.Accept(Tok::kConstraint)) constraint.name = ParseName(p);
  if (p.Accept(Tok::kCheck)) {
    constraint.word = ConstraintWord::kCheck;
    p.Expect(Tok::kLeftParen);
    constraint.condition = ParseExpression(p);
    p.Expect(Tok::kRightParen);
  } else if (p.Accept(Tok::kPrimary, Tok::kKey)) {
    constraint.word = ConstraintWord::kPrimaryKey;
  } else if (p.Accept(Tok::kUnique)) {
    constraint.word = ConstraintWord::kUnique;
  } else {
    constraint.word = ConstraintWord::kForeignKey;
    if (of_table) p.Expect(Tok::kForeign, Tok::kKey);
  }
  if (of_table && constraint.word != ConstraintWord::kCheck) constraint.columns = ParseNameList(p);
  if (constraint.word == ConstraintWord::kForeignKey) {
    p.Expect(Tok::kReferences);
    constraint.referenced_table = ParseQualifiedName(p);
    if (p.At(Tok::kLeftParen)) constraint.referenced_columns = ParseNameList(p);
  }
  ParseCharacteristics(p, constraint);
  return p.Make<SqlConstraint>(start, constraint);
}

bool AtTableConstraint(Parser& p) {
  return p.At(Tok::kPrimary, Tok::kKey) || p.At(Tok::kForeign, Tok::kKey) ||
         p.At(Tok::kUnique, Tok::kLeftParen) || p.At(Tok::kCheck, Tok::kLeftParen) ||
         (p.At(Tok::kConstraint) && p.ReadsAsKeyword());
}

}  // namespace

const SqlColumnDefinition* ParsePlainColumn(Parser& p) {
  const Mark start = p.mark();
  SqlColumnDefinition::Fields column = {.name = ParseName(p), .type = ParseDataType(p)};
  column.not_null = AcceptNot(p);
  if (column.not_null) p.Expect(Tok::kNull);
  column.comment = AcceptComment(p);
  return p.Make<SqlColumnDefinition>(start, column);
}

const SqlColumnDefinition* ParseColumnDefinition(Parser& p) {
  const Mark start = p.mark();
  SqlColumnDefinition::Fields column = {.name = ParseName(p), .type = ParseDataType(p)};
  ListBuilder constraints(p);
  while (true) {
    const Mark option = p.mark();
    bool repeated = false;
    if (AcceptNot(p)) {
      p.Expect(Tok::kNull);
      repeated = std::exchange(column.not_null, true);
    } else if (p.Accept(Tok::kComment)) {
      repeated = std::exchange(column.comment, ParseString(p)) != nullptr;
    } else if (p.AtAny({Tok::kConstraint, Tok::kCheck, Tok::kPrimary, Tok::kUnique,
                        Tok::kReferences})) {
      constraints.Add(ParseConstraint(p, ConstraintOwner::kColumn));
    } else if (p.AtAny({Tok::kDefault, Tok::kGenerated})) {
      p.NotImplemented("a column with a default or generated value");
    } else {
      break;
    }
    if (repeated) {
      p.Refuse("CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", p.SpanFrom(option), "the column ",
               Quoted(column.name->name()), " has this option twice");
    }
  }
  column.constraints = constraints.Finish();
  return p.Make<SqlColumnDefinition>(start, column);
}

namespace {

const SqlNode* ParseTableElement(Parser& p) {
  if (AtTableConstraint(p)) return ParseConstraint(p, ConstraintOwner::kTable);
  return ParseColumnDefinition(p);
}

}  // namespace

// CREATE TABLE [IF NOT EXISTS] name [(elements)] [USING provider]
const SqlNode* ParseCreateTable(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kCreate, Tok::kTable);
  SqlCreateTable::Fields table = {.if_not_exists = AcceptIfNotExists(p)};
  table.name = ParseObjectName(p);
  if (p.At(Tok::kLeftParen) && !OpensNestedQuery(p, p.mark())) {
    table.elements = p.ParenthesizedList(ParseTableElement);
  }
  if (p.Accept(Tok::kUsing)) table.provider = ParseQualifiedName(p);
  if (p.AtAny({Tok::kAs, Tok::kSelect, Tok::kWith, Tok::kValues, Tok::kTable, Tok::kFrom,
               Tok::kLeftParen, Tok::kLike, Tok::kOptions, Tok::kPartitioned, Tok::kSkewed,
               Tok::kCluster, Tok::kClustered, Tok::kRow, Tok::kStored, Tok::kLocation,
               Tok::kComment, Tok::kDefault, Tok::kTblproperties})) {
    return p.NotImplemented("this clause of CREATE TABLE");
  }
  return p.Make<SqlCreateTable>(start, table);
}

// ALTER TABLE table ADD constraint
const SqlNode* ParseAlterTable(Parser& p) {
  const Mark start = p.mark();
  p.Expect(Tok::kAlter, Tok::kTable);
  const SqlNode* table = ParseObjectName(p);
  if (p.Accept(Tok::kAdd) && AtTableConstraint(p)) {
    return p.Make<SqlAddConstraint>(
        start, {.table = table, .constraint = ParseConstraint(p, ConstraintOwner::kTable)});
  }
  if (IsKeyword(p.Peek())) return p.NotImplemented("this form of ALTER TABLE");
  return p.Fail("a change to the table");
}

}  // namespace aragonite

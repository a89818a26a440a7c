// Constraints on a column or on a table.

#include "parser/tables.h"

namespace aragonite {
namespace {

using OptionWord = ConstraintOptionWord;

constexpr OptionWord kValidations[] = {OptionWord::kValidate, OptionWord::kNoValidate};

constexpr OptionWord kReferenceOptions[] = {OptionWord::kMatchFull, OptionWord::kMatchSimple,
                                            OptionWord::kOnDelete, OptionWord::kOnUpdate};

constexpr OptionWord kTimings[] = {OptionWord::kDeferrable, OptionWord::kNotDeferrable,
                                   OptionWord::kInitiallyDeferred, OptionWord::kInitiallyImmediate,
                                   OptionWord::kNotValid};

constexpr ReferentialAction kActions[] = {
    ReferentialAction::kNoAction, ReferentialAction::kRestrict, ReferentialAction::kCascade,
    ReferentialAction::kSetNull, ReferentialAction::kSetDefault};

const SqlNode* AcceptConstraintOption(Parser& p, std::span<const OptionWord> words) {
  const Mark start = p.mark();
  SqlConstraintOption::Fields option;
  if (!AcceptOption(p, words, option.word)) return nullptr;
  if (start->kind == Tok::kOn && !AcceptOption(p, kActions, option.action)) {
    p.Fail("a referential action");
  }
  return p.Make<SqlConstraintOption>(start, option);
}

Enforcement AcceptEnforcement(Parser& p) {
  if (p.Accept(Tok::kEnforced)) return Enforcement::kEnforced;
  return p.Accept(Tok::kNot, Tok::kEnforced) ? Enforcement::kNotEnforced : Enforcement::kDefault;
}

Reliance AcceptReliance(Parser& p) {
  if (p.Accept(Tok::kRely)) return Reliance::kRely;
  return p.Accept(Tok::kNorely) ? Reliance::kNoRely : Reliance::kDefault;
}

// [[NOT] ENFORCED | RELY | NORELY]...
void ParseCharacteristicsInAnyOrder(Parser& p, Mark start, SqlConstraint::Fields& constraint) {
  while (true) {
    const Mark option = p.mark();
    bool repeated = false;
    if (const Enforcement enforcement = AcceptEnforcement(p);
        enforcement != Enforcement::kDefault) {
      repeated = std::exchange(constraint.enforcement, enforcement) != Enforcement::kDefault;
    } else if (const Reliance reliance = AcceptReliance(p); reliance != Reliance::kDefault) {
      repeated = std::exchange(constraint.reliance, reliance) != Reliance::kDefault;
    } else {
      break;
    }
    if (repeated) {
      p.Refuse("INVALID_CONSTRAINT_CHARACTERISTICS", p.SpanFrom(option),
               "this repeats or contradicts an earlier characteristic of the constraint");
    }
  }
  const Enforcement unsupported = constraint.word == ConstraintWord::kCheck
                                      ? Enforcement::kNotEnforced
                                      : Enforcement::kEnforced;
  if (constraint.enforcement == unsupported) {
    p.Refuse("UNSUPPORTED_CONSTRAINT_CHARACTERISTIC", p.SpanFrom(start), "a ",
             Spelling(constraint.word), " constraint cannot be ", Spelling(unsupported));
  }
}

// [{ENABLE | DISABLE} [VALIDATE | NOVALIDATE] | [NOT] ENFORCED] [RELY | NORELY]
void ParseSwitches(Parser& p, SqlConstraint::Fields& constraint) {
  const bool enables = p.Accept(Tok::kEnable);
  if (enables || p.Accept(Tok::kDisable)) {
    constraint.enforcement = enables ? Enforcement::kEnable : Enforcement::kDisable;
    if (const SqlNode* option = AcceptConstraintOption(p, kValidations)) {
      constraint.options = ListOfOne(p, option);
    }
  } else {
    constraint.enforcement = AcceptEnforcement(p);
  }
  constraint.reliance = AcceptReliance(p);
}

// [[NOT] ENFORCED] [MATCH ... | ON DELETE ... | ON UPDATE ...]... [DEFERRABLE ...]...
void ParseStandardCharacteristics(Parser& p, SqlConstraint::Fields& constraint) {
  ListBuilder options(p);
  if (constraint.word == ConstraintWord::kForeignKey) {
    while (const SqlNode* option = AcceptConstraintOption(p, kReferenceOptions)) {
      options.Add(option);
    }
  }
  while (const SqlNode* option = AcceptConstraintOption(p, kTimings)) options.Add(option);
  constraint.options = options.Finish();
  constraint.enforcement = AcceptEnforcement(p);
}

void ParseCheck(Parser& p, SqlConstraint::Fields& constraint) {
  constraint.word = ConstraintWord::kCheck;
  const bool is_bare = p.Has(Feature::kSerdeTables);
  if (!is_bare) p.Expect(Tok::kLeftParen);
  constraint.condition = ParseExpression(p);
  if (!is_bare) p.Expect(Tok::kRightParen);
}

void ParseForeignKey(Parser& p, bool of_table, SqlConstraint::Fields& constraint) {
  constraint.word = ConstraintWord::kForeignKey;
  if (of_table) {
    p.Expect(Tok::kForeign, Tok::kKey);
    constraint.columns = ParseNameList(p);
  }
  p.Expect(Tok::kReferences);
  constraint.referenced_table = ParseQualifiedName(p);
  if (p.At(Tok::kLeftParen) || p.Has(Feature::kSerdeTables)) {
    constraint.referenced_columns = ParseNameList(p);
  }
}

void ParseConstraintBody(Parser& p, bool of_table, SqlConstraint::Fields& constraint) {
  const bool names_column_options = !of_table && !p.Has(Feature::kDataSourceTables);
  const bool is_primary = p.Accept(Tok::kPrimary, Tok::kKey);
  if (is_primary || p.Accept(Tok::kUnique)) {
    constraint.word = is_primary ? ConstraintWord::kPrimaryKey : ConstraintWord::kUnique;
    if (of_table) constraint.columns = ParseNameList(p);
  } else if (p.Has(Feature::kConnectorTables)) {
    p.Fail("PRIMARY KEY or UNIQUE");
  } else if (p.Accept(Tok::kCheck)) {
    ParseCheck(p, constraint);
  } else if (names_column_options && p.Accept(Tok::kNot, Tok::kNull)) {
    constraint.word = ConstraintWord::kNotNull;
  } else if (names_column_options && p.Accept(Tok::kDefault)) {
    constraint.word = ConstraintWord::kDefault;
    constraint.condition = ParseValueExpression(p);
  } else {
    ParseForeignKey(p, of_table, constraint);
  }
}

}  // namespace

bool AtTableConstraint(Parser& p) {
  return p.At(Tok::kPrimary, Tok::kKey) || p.At(Tok::kForeign, Tok::kKey) ||
         p.At(Tok::kUnique, Tok::kLeftParen) || p.At(Tok::kCheck, Tok::kLeftParen) ||
         (p.At(Tok::kConstraint) && p.ReadsAsKeyword());
}

// [CONSTRAINT name] {CHECK (condition) | {PRIMARY KEY | UNIQUE} (columns) |
// FOREIGN KEY (columns) REFERENCES table [(columns)]} characteristics
// On a column, the constraint's own columns and FOREIGN KEY are left out.
const SqlConstraint* ParseConstraint(Parser& p, ConstraintOwner owner) {
  const Mark start = p.mark();
  SqlConstraint::Fields constraint;
  if (p.Accept(Tok::kConstraint)) constraint.name = ParseName(p);
  ParseConstraintBody(p, owner == ConstraintOwner::kTable, constraint);
  if (p.Has(Feature::kDataSourceTables)) {
    ParseCharacteristicsInAnyOrder(p, start, constraint);
  } else if (p.Has(Feature::kSerdeTables)) {
    ParseSwitches(p, constraint);
  } else if (p.Has(Feature::kStandardTables)) {
    ParseStandardCharacteristics(p, constraint);
  } else {
    constraint.enforcement = AcceptEnforcement(p);
  }
  return p.Make<SqlConstraint>(start, constraint);
}

}  // namespace aragonite

// Column definitions in Spark, Hive and ANSI. Flink's are in connector_tables.cpp.

#include "parser/tables.h"

namespace aragonite {
namespace {

using Column = SqlColumnDefinition::Fields;

constexpr SequenceWord kStartAndStep[] = {SequenceWord::kStart, SequenceWord::kIncrement};

constexpr SequenceWord kStandardSequenceWords[] = {
    SequenceWord::kMinValue,   SequenceWord::kMaxValue,   SequenceWord::kCache,
    SequenceWord::kNoMinValue, SequenceWord::kNoMaxValue, SequenceWord::kCycle,
    SequenceWord::kNoCycle};

bool AcceptSequenceWord(Parser& p, SequenceWord& word) {
  if (AcceptOption(p, kStartAndStep, word)) return true;
  if (!p.Has(Feature::kStandardTables)) return false;
  // Here WITH and BY may be left out.
  word = p.At(Tok::kStart) ? SequenceWord::kStart : SequenceWord::kIncrement;
  return p.Accept(Tok::kStart) || p.Accept(Tok::kIncrement) ||
         AcceptOption(p, kStandardSequenceWords, word);
}

// [-] digits
const SqlLiteral* ParseSequenceValue(Parser& p) {
  if (p.Peek(p.At(Tok::kMinusSign) ? 1 : 0) != Tok::kIntegerNumber) p.Fail("an integer");
  return ParseNumber(p);
}

const SqlList* ParseSequenceOptions(Parser& p) {
  ListBuilder options(p);
  unsigned seen = 0;
  while (true) {
    const Mark start = p.mark();
    SqlSequenceOption::Fields option;
    if (!AcceptSequenceWord(p, option.word)) return options.Finish();
    if (option.word <= SequenceWord::kCache) option.value = ParseSequenceValue(p);
    const unsigned bit = 1U << static_cast<unsigned>(option.word);
    if ((std::exchange(seen, seen | bit) & bit) != 0) {
      p.Refuse("IDENTITY_COLUMNS_DUPLICATED_SEQUENCE_GENERATOR_OPTION", p.SpanFrom(start),
               Spelling(option.word), " is given twice");
    }
    if (option.word == SequenceWord::kIncrement &&
        option.value->text().find_first_of("123456789") == std::string_view::npos) {
      p.Refuse("IDENTITY_COLUMNS_ILLEGAL_STEP", p.SpanFrom(start),
               "the step of an identity column cannot be 0");
    }
    options.Add(p.Make<SqlSequenceOption>(start, option));
  }
}

// After `GENERATED ... AS`.
const SqlColumnIdentity* FinishIdentity(Parser& p, Mark start, bool by_default) {
  p.Expect(Tok::kIdentity);
  SqlColumnIdentity::Fields identity = {.by_default = by_default};
  if (p.Accept(Tok::kLeftParen)) {
    identity.options = ParseSequenceOptions(p);
    p.Expect(Tok::kRightParen);
  }
  return p.Make<SqlColumnIdentity>(start, identity);
}

// GENERATED {ALWAYS | BY DEFAULT} AS. Returns whether it is by default.
bool ParseGeneratedAs(Parser& p) {
  p.Expect(Tok::kGenerated);
  const bool by_default = !p.Accept(Tok::kAlways);
  if (by_default) p.Expect(Tok::kBy, Tok::kDefault);
  p.Expect(Tok::kAs);
  return by_default;
}

bool MayBeIdentity(const SqlNode& type) {
  const auto* simple = type.TryAs<SqlSimpleType>();
  return simple != nullptr &&
         (simple->word() == TypeWord::kInt || simple->word() == TypeWord::kBigInt);
}

// Returns whether the column was generated already.
bool ParseGeneration(Parser& p, Column& column) {
  const Mark start = p.mark();
  const bool repeated = column.generated != nullptr || column.identity != nullptr;
  const bool by_default = ParseGeneratedAs(p);
  if (!by_default && p.Accept(Tok::kLeftParen)) {
    column.generated = ParseExpression(p);
    p.Expect(Tok::kRightParen);
    column.stored = p.Has(Feature::kStandardTables) && p.Accept(Tok::kStored);
    return repeated;
  }
  column.identity = FinishIdentity(p, start, by_default);
  if (p.Has(Feature::kEarlyClauseChecks) && !MayBeIdentity(*column.type)) {
    p.Refuse("IDENTITY_COLUMNS_UNSUPPORTED_DATA_TYPE", p.SpanFrom(start),
             "an identity column must be an INT or a BIGINT");
  }
  return repeated;
}

bool AtColumnConstraint(Parser& p) {
  return p.AtAny({Tok::kConstraint, Tok::kCheck, Tok::kPrimary, Tok::kUnique, Tok::kReferences});
}

// The options that Spark has for a new column of a new and of an old table. `repeated` is set if
// the column had the one taken.
bool AcceptCommonOption(Parser& p, Column& column, bool& repeated) {
  if (AcceptNot(p)) {
    p.Expect(Tok::kNull);
    repeated = std::exchange(column.not_null, true);
  } else if (p.Accept(Tok::kDefault)) {
    repeated = std::exchange(column.default_value, ParseExpression(p)) != nullptr;
  } else if (const SqlLiteral* comment = AcceptComment(p)) {
    repeated = std::exchange(column.comment, comment) != nullptr;
  } else {
    return false;
  }
  return true;
}

void RefuseRepeatedOption(Parser& p, std::string_view error_class, Mark option,
                          const Column& column) {
  p.Refuse(error_class, p.SpanFrom(option), "the column ", Quoted(column.name->name()),
           " has an option of this kind already");
}

// [NOT NULL | DEFAULT value | GENERATED ... | COMMENT comment | constraint]...
void ParseOptionsInAnyOrder(Parser& p, Column& column) {
  while (true) {
    const Mark option = p.mark();
    bool repeated = false;
    if (p.At(Tok::kGenerated)) {
      repeated = ParseGeneration(p, column);
    } else if (AtColumnConstraint(p)) {
      repeated = column.constraints != nullptr;
      column.constraints = ListOfOne(p, ParseConstraint(p, ConstraintOwner::kColumn));
    } else if (!AcceptCommonOption(p, column, repeated)) {
      return;
    }
    if (repeated) {
      RefuseRepeatedOption(p, "CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", option, column);
    }
  }
}

// A NOT NULL or a DEFAULT that says no more than that goes into the column's own field.
bool AcceptColumnConstraint(Parser& p, Column& column, ListBuilder& constraints) {
  if (!AtColumnConstraint(p) && !p.At(Tok::kDefault) && !p.At(Tok::kNot, Tok::kNull)) return false;
  const Mark start = p.mark();
  const SqlConstraint& constraint = *ParseConstraint(p, ConstraintOwner::kColumn);
  const bool is_plain = constraint.name() == nullptr && constraint.options().empty() &&
                        constraint.enforcement() == Enforcement::kDefault &&
                        constraint.reliance() == Reliance::kDefault;
  if (is_plain && constraint.word() == ConstraintWord::kNotNull) {
    column.not_null = true;
  } else if (!is_plain || constraint.word() != ConstraintWord::kDefault) {
    constraints.Add(&constraint);
  } else if (std::exchange(column.default_value, constraint.condition()) != nullptr) {
    RefuseRepeatedOption(p, "CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", start, column);
  }
  return true;
}

// [NULL | GENERATED ... | constraint]...
void ParseStandardOptions(Parser& p, Column& column) {
  ListBuilder constraints(p);
  Mark nullable = nullptr;
  while (true) {
    const Mark option = p.mark();
    if (p.At(Tok::kGenerated)) {
      if (ParseGeneration(p, column)) {
        RefuseRepeatedOption(p, "CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", option, column);
      }
    } else if (p.Accept(Tok::kNull)) {
      nullable = option;
    } else if (!AcceptColumnConstraint(p, column, constraints)) {
      break;
    }
  }
  column.constraints = constraints.Finish();
  if (nullable != nullptr && column.not_null) {
    p.Refuse("CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", nullable->span, "the column ",
             Quoted(column.name->name()), " is both NULL and NOT NULL");
  }
}

}  // namespace

Column ParseColumnFields(Parser& p) {
  Column column = {.name = ParseName(p), .type = ParseDataType(p)};
  if (p.Has(Feature::kDataSourceTables)) {
    ParseOptionsInAnyOrder(p, column);
  } else if (p.Has(Feature::kStandardTables)) {
    ParseStandardOptions(p, column);
  } else {
    ListBuilder constraints(p);
    AcceptColumnConstraint(p, column, constraints);
    column.constraints = constraints.Finish();
    column.comment = AcceptComment(p);
  }
  return column;
}

Column ParsePlainColumnFields(Parser& p) {
  Column column = {.name = ParseName(p), .type = ParseDataType(p)};
  column.not_null = !p.Has(Feature::kSerdeTables) && AcceptNot(p);
  if (column.not_null) p.Expect(Tok::kNull);
  column.comment = AcceptComment(p);
  return column;
}

const SqlColumnDefinition* ParseColumnDefinition(Parser& p) {
  const Mark start = p.mark();
  return p.Make<SqlColumnDefinition>(start, ParseColumnFields(p));
}

const SqlColumnDefinition* ParsePlainColumn(Parser& p) {
  const Mark start = p.mark();
  return p.Make<SqlColumnDefinition>(start, ParsePlainColumnFields(p));
}

const SqlColumnDefinition* ParseAddedColumn(Parser& p) {
  const Mark start = p.mark();
  Column column = {.name = ParseQualifiedName(p), .type = ParseDataType(p)};
  while (true) {
    const Mark option = p.mark();
    bool repeated = false;
    if (const SqlColumnPosition* position = AcceptColumnPosition(p)) {
      repeated = std::exchange(column.position, position) != nullptr;
    } else if (!AcceptCommonOption(p, column, repeated)) {
      return p.Make<SqlColumnDefinition>(start, column);
    }
    if (repeated) {
      RefuseRepeatedOption(p, "ALTER_TABLE_COLUMN_DESCRIPTOR_DUPLICATE", option, column);
    }
  }
}

const SqlNode* ParseTableElement(Parser& p) {
  if (AtTableConstraint(p)) return ParseConstraint(p, ConstraintOwner::kTable);
  return ParseColumnDefinition(p);
}

const SqlColumnPosition* AcceptColumnPosition(Parser& p) {
  const Mark start = p.mark();
  if (p.Accept(Tok::kFirst)) return p.Make<SqlColumnPosition>(start, {});
  if (!p.Accept(Tok::kAfter)) return nullptr;
  const SqlIdentifier* after =
      p.Has(Feature::kConnectorTables) ? ParseQualifiedName(p) : ParseName(p);
  return p.Make<SqlColumnPosition>(start, {.after = after});
}

const SqlColumnIdentity* ParseColumnIdentity(Parser& p) {
  const Mark start = p.mark();
  return FinishIdentity(p, start, ParseGeneratedAs(p));
}

}  // namespace aragonite

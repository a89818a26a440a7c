// Pipe syntax: query |> step |> step ...

#include "parser/query_grammar.h"

namespace aragonite {
namespace {

// column = value
const SqlNode* ParseColumnAssignment(Parser& p) {
  const Mark start = p.mark();
  const SqlIdentifier* column = ParseQualifiedName(p);
  if (column->parts().size() > 1) {
    p.Refuse("INVALID_SQL_SYNTAX.QUALIFIED_PIPE_ASSIGNMENT", column->span(),
             "|> SET takes a column's name without a qualifier");
  }
  p.Expect(Tok::kEqualSign);
  return p.Make<SqlAlias>(start, {.expression = ParseExpression(p), .name = column});
}

// WHERE condition
const SqlNode* ParseWhereStep(Parser& p) {
  const Mark start = &p.Advance();
  const SqlNode* step = p.Make<SqlPipeWhere>(start, {.condition = ParseExpression(p)});
  if (AcceptWindowClause(p) != nullptr) {
    p.Refuse("NOT_ALLOWED_IN_PIPE_OPERATOR_WHERE.WINDOW_CLAUSE", p.SpanFrom(start),
             "|> WHERE takes no WINDOW clause");
  }
  return step;
}

// GROUP BY keys, with none of the forms that make several groupings.
const SqlList* AcceptAggregateKeys(Parser& p) {
  const Mark start = p.mark();
  if (!p.At(Tok::kGroup, Tok::kBy)) return nullptr;
  const Tok first = p.Peek(2);
  const SqlList* keys = nullptr;
  bool is_plain = first != Tok::kGrouping && first != Tok::kAll;
  if (is_plain) {
    p.Expect(Tok::kGroup, Tok::kBy);
    keys = p.CommaList([&is_plain](Parser& parser) {
      is_plain &= !parser.AtAny({Tok::kRollup, Tok::kCube}) || parser.Peek(1) != Tok::kLeftParen;
      return ParseNamedExpression(parser);
    });
    is_plain &= !p.Accept(Tok::kWith, Tok::kRollup) && !p.Accept(Tok::kWith, Tok::kCube);
  } else {
    keys = AcceptGroupBy(p)->items().node();
  }
  if (!is_plain) {
    p.Refuse("UNSUPPORTED_FEATURE.PIPE_OPERATOR_AGGREGATE_UNSUPPORTED_CASE", p.SpanFrom(start),
             "|> AGGREGATE takes no GROUP BY ALL, ROLLUP, CUBE or GROUPING SETS");
  }
  return keys;
}

// AGGREGATE [aggregates] [GROUP BY keys]
const SqlNode* ParseAggregateStep(Parser& p) {
  const Mark start = &p.Advance();
  SqlPipeAggregate::Fields step;
  if (!p.At(Tok::kGroup, Tok::kBy) &&
      !p.AtAny({Tok::kPipeArrow, Tok::kRightParen, Tok::kSemicolon, Tok::kEndOfInput})) {
    step.aggregates = p.CommaList(ParseNamedExpression);
  }
  step.keys = AcceptAggregateKeys(p);
  if (step.aggregates == nullptr && step.keys == nullptr) {
    p.Refuse("INVALID_SQL_SYNTAX.EMPTY_PIPE_AGGREGATE", start->span,
             "|> AGGREGATE needs aggregates, a GROUP BY or both");
  }
  return p.Make<SqlPipeAggregate>(start, step);
}

const SqlNode* ParsePivotStep(Parser& p, const SqlNode* input) {
  const Mark start = p.mark();
  const SqlNode* step = ParsePivotOf(p, start, input);
  if (p.At(start->kind == Tok::kPivot ? Tok::kUnpivot : Tok::kPivot)) {
    ParsePivotOf(p, start, step);
    p.Refuse("NOT_ALLOWED_IN_FROM.UNPIVOT_WITH_PIVOT", p.SpanFrom(start),
             "PIVOT and UNPIVOT need a step each");
  }
  return step;
}

const SqlNode* ParseOrderingStep(Parser& p, const SqlNode* input) {
  const Mark start = p.mark();
  const SqlNode* step = ParseOrderingOf(p, start, input);
  const auto* ordering = step->TryAs<SqlOrderedQuery>();
  if (ordering == nullptr) return step;
  const bool sorts = !ordering->order_by().empty() || !ordering->cluster_by().empty() ||
                     !ordering->distribute_by().empty() || !ordering->sort_by().empty();
  if (!ordering->windows().empty()) {
    p.Refuse("UNSUPPORTED_FEATURE.CLAUSE_WITH_PIPE_OPERATORS", step->span(),
             "WINDOW is no step of a pipe");
  } else if (sorts && (ordering->limit() != nullptr || ordering->offset() != nullptr)) {
    p.Refuse("MULTIPLE_QUERY_RESULT_CLAUSES_WITH_PIPE_OPERATORS", step->span(),
             "sorting and LIMIT or OFFSET need a step each");
  }
  return step;
}

const SqlNode* ParseStep(Parser& p) {
  const SqlNode* input = p.Make<SqlPipeInput>(&p.Advance(), {});
  const Mark start = p.mark();
  switch (p.Peek()) {
    case Tok::kSelect: {
      SqlSelect::Fields select = ParseSelectClause(p);
      select.windows = AcceptWindowClause(p);
      return p.Make<SqlSelect>(start, select);
    }
    case Tok::kExtend:
      p.Advance();
      return p.Make<SqlPipeExtend>(start, {.items = p.CommaList(ParseNamedExpression)});
    case Tok::kSet:
      p.Advance();
      return p.Make<SqlPipeSet>(start, {.assignments = p.CommaList(ParseColumnAssignment)});
    case Tok::kDrop:
      p.Advance();
      return p.Make<SqlPipeDrop>(start, {.columns = p.CommaList(ParseName)});
    case Tok::kAs:
      p.Advance();
      return p.Make<SqlTableAlias>(start, {.relation = input, .name = ParseName(p)});
    case Tok::kWhere:
      return ParseWhereStep(p);
    case Tok::kAggregate:
      return ParseAggregateStep(p);
    case Tok::kPivot:
    case Tok::kUnpivot:
      return ParsePivotStep(p, input);
    case Tok::kTablesample:
      return ParseSampleOf(p, start, input);
    case Tok::kUnion:
    case Tok::kExcept:
    case Tok::kMinus:
    case Tok::kIntersect:
      return ParseSetStep(p, input);
    default:
      for (const Tok word : {Tok::kSelect, Tok::kWhere, Tok::kExtend, Tok::kAggregate}) {
        p.NoteExpected(word);
      }
      const SqlNode* join = ParseJoinOf(p, start, input);
      return join != input ? join : ParseOrderingStep(p, input);
  }
}

}  // namespace

const SqlNode* ParsePipeOf(Parser& p, Mark start, const SqlNode* input) {
  p.Require(Feature::kPipeSyntax, p.mark());
  ListBuilder steps(p);
  do {
    steps.Add(ParseStep(p));
  } while (p.At(Tok::kPipeArrow));
  return p.Make<SqlPipe>(start, {.input = input, .steps = steps.Finish()});
}

}  // namespace aragonite

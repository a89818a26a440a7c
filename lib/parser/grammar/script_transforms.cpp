// Rows piped through a script: SELECT TRANSFORM, MAP and REDUCE.

#include "parser/query_grammar.h"
#include "parser/table_clauses.h"

namespace aragonite {
namespace {

const SqlList* ParseInputs(Parser& p) {
  if (p.AtAny({Tok::kDistinct, Tok::kAll}) && p.ReadsAsKeyword()) {
    p.Refuse("UNSUPPORTED_FEATURE.TRANSFORM_DISTINCT_ALL", p.Advance().span,
             "a script takes no DISTINCT or ALL");
  }
  return p.CommaList(ParseExpression);
}

bool AtTypedColumn(Parser& p, bool in_parentheses) {
  const Tok next = p.Peek(1);
  if (in_parentheses) return IsWord(next);
  const bool is_container =
      next == Tok::kArray || next == Tok::kMap || next == Tok::kStruct || next == Tok::kUniontype;
  return is_container ? p.Peek(2) == Tok::kLessSign : TypeWordOf(next) != TypeWord::kUnknown;
}

// [(] {names | typed columns} [)]
const SqlList* ParseOutputColumns(Parser& p) {
  const bool in_parentheses = p.Accept(Tok::kLeftParen);
  const SqlList* columns =
      AtTypedColumn(p, in_parentheses) ? p.CommaList(ParsePlainColumn) : p.CommaList(ParseName);
  if (in_parentheses) p.Expect(Tok::kRightParen);
  return columns;
}

const SqlLiteral* AcceptRecordClass(Parser& p, Tok word) {
  const Mark start = p.mark();
  if (!p.Accept(word)) return nullptr;
  const SqlLiteral* name = ParseClauseString(p);
  if (!p.Has(Feature::kRecordClasses)) {
    p.Refuse("INVALID_STATEMENT_OR_CLAUSE", p.SpanFrom(start), Describe(word), " is not supported");
  }
  return name;
}

}  // namespace

// TRANSFORM is also a function.
bool AtScriptTransform(const Parser& p) {
  if (!p.At(Tok::kTransform, Tok::kLeftParen)) return false;
  const Tok after = p.AfterBrackets(p.mark() + 1)->kind;
  return after == Tok::kUsing || after == Tok::kRow || after == Tok::kRecordwriter;
}

const SqlNode* ParseScriptTransform(Parser& p) {
  const Mark start = &p.Advance();
  p.Require(Feature::kScriptTransforms, start);
  const bool in_parentheses = start->kind == Tok::kTransform;
  if (in_parentheses) p.Expect(Tok::kLeftParen);
  SqlScriptTransform::Fields transform = {.inputs = ParseInputs(p)};
  if (in_parentheses) p.Expect(Tok::kRightParen);
  transform.input_format = AcceptRowFormat(p);
  transform.record_writer = AcceptRecordClass(p, Tok::kRecordwriter);
  p.Expect(Tok::kUsing);
  transform.script = ParseClauseString(p);
  if (p.Accept(Tok::kAs)) transform.columns = ParseOutputColumns(p);
  transform.output_format = AcceptRowFormat(p);
  transform.record_reader = AcceptRecordClass(p, Tok::kRecordreader);
  return p.Make<SqlScriptTransform>(start, transform);
}

}  // namespace aragonite

#pragma once

// The rules that more than one family of constructs uses. Each family has a file in grammar/, and
// parser.h says how to write a rule. Parse... must find its construct at the cursor; Accept...
// returns null, and takes nothing, if it is not there.

#include "parser/parser.h"

namespace aragonite {

// grammar/names.cpp

// One part of a name.
SqlNamePart ParseNamePart(Parser& p);
const SqlIdentifier* ParseName(Parser& p);
// a.b.c
const SqlIdentifier* ParseQualifiedName(Parser& p);
// The same in an expression: it stops before a period that no name follows, and lets `-` follow.
const SqlIdentifier* ParseColumnName(Parser& p);
// IDENTIFIER(expression)
const SqlNode* AcceptComputedName(Parser& p);
// Of a table, a view or the like: a qualified or a computed name.
const SqlNode* ParseObjectName(Parser& p);
// (a, b, c)
const SqlList* ParseNameList(Parser& p);
// Takes any word as a name, reserved or not.
const SqlIdentifier* TakeWordAsName(Parser& p);
// The same for a kWord. It is inline since most operands are one.
inline const SqlIdentifier* TakePlainName(Parser& p) {
  const SourceSpan span = p.Advance().span;
  const SqlNamePart part = {p.TextOf(span)};
  return p.builder().Identifier(span, {&part, 1});
}
// [AS] name
const SqlIdentifier* AcceptColumnAlias(Parser& p);
const SqlIdentifier* AcceptTableAlias(Parser& p);

// unquote.cpp

// The value of a string or a quoted name.
std::string_view UnquotedText(Parser& p, const Token& token);

// grammar/literals.cpp

// Adjacent strings are one.
const SqlLiteral* ParseString(Parser& p);
// [-] number
const SqlLiteral* ParseNumber(Parser& p);
// Digits alone.
const SqlLiteral* ParseInteger(Parser& p);
// word 'text'
const SqlNode* ParseTypedLiteral(Parser& p);
// INTERVAL value unit ...
const SqlNode* AcceptInterval(Parser& p);
// kNone if `kind` is no unit in the singular.
TimeUnit TimeUnitOf(Tok kind);

// grammar/operators.cpp

const SqlNode* ParseExpression(Parser& p);
// expression [[AS] name]
const SqlNode* ParseNamedExpression(Parser& p);
// No AND, OR, NOT or predicate, except in brackets.
const SqlNode* ParseValueExpression(Parser& p);

// grammar/predicates.cpp

// IS, IN, BETWEEN or LIKE after `operand`, which began at `start`; or else `operand`.
const SqlNode* ParsePredicateOn(Parser& p, Mark start, const SqlNode* operand);
// NOT where it is no operator, as in NOT NULL. `!` is taken too, and refused.
bool AcceptNot(Parser& p);

// grammar/operands.cpp

// What operators apply to, with its subscripts, fields and `::` casts.
const SqlNode* ParseOperand(Parser& p);

// grammar/calls.cpp

// [name =>] {expression | TABLE ... | DESCRIPTOR(...) | DEFAULT}, also of a table function.
const SqlNode* ParseArgument(Parser& p);
// (arguments) and the clauses after them.
const SqlNode* ParseCallOf(Parser& p, Mark start, const SqlIdentifier* name);
// A call with keywords among its arguments, such as CAST(a AS INT). The cursor is on a keyword
// before `(`.
const SqlNode* AcceptSpecialCall(Parser& p);

// grammar/windows.cpp

const SqlWindowSpec* ParseWindowSpec(Parser& p);
// WINDOW name AS spec, ...
const SqlList* AcceptWindowClause(Parser& p);
const SqlSortItem* ParseSortItem(Parser& p);

// grammar/data_types.cpp

const SqlNode* ParseDataType(Parser& p);
// kUnknown if `kind` names no simple type.
TypeWord TypeWordOf(Tok kind);

// grammar/queries.cpp

const SqlNode* ParseQuery(Parser& p);
// (query)
const SqlNode* ParseParenthesizedQuery(Parser& p);
// Whether `opener` is a parenthesis around a query. `((query))` is not: it reads as well as a
// subquery in parentheses, and this way the answer takes constant time.
bool OpensQuery(Parser& p, Mark opener);
// The same, and `((query))` is.
bool OpensNestedQuery(Parser& p, Mark opener);
// A query, INSERT after FROM, or any statement that writes after WITH.
const SqlNode* ParseQueryOrWrite(Parser& p);

// grammar/joins.cpp

// What follows FROM.
const SqlNode* ParseRelations(Parser& p);

// grammar/inserts.cpp

// {INSERT | UPSERT} target source
const SqlNode* ParseInsert(Parser& p);

// grammar/statements.cpp, and the statements that it lists

const SqlNode* ParseStatement(Parser& p);
const SqlNode* ParseCreateTable(Parser& p);
const SqlNode* ParseAlterTable(Parser& p);
const SqlNode* ParseSet(Parser& p);
const SqlNode* ParseReset(Parser& p);

}  // namespace aragonite

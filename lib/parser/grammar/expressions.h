#pragma once

// The rules that the families of expressions share among themselves.

#include "ast/precedence.h"
#include "parser/grammar.h"

namespace aragonite {

// operators.cpp

// Takes the operators that bind at least as tightly as `loosest`, which is tighter than NOT.
const SqlNode* ParseBinary(Parser& p, Precedence loosest);
// [NOT]... and what binds more tightly.
const SqlNode* ParseNegation(Parser& p);
// EXISTS (query)
const SqlNode* AcceptExists(Parser& p);

// predicates.cpp

// A predicate that starts with a keyword, after `operand`, which began at `start`.
const SqlNode* AcceptPredicateOn(Parser& p, Mark start, const SqlNode* operand);
// {ANY | SOME | ALL} (...), after a comparison's operator.
const SqlNode* AcceptQuantified(Parser& p, Mark start, const SqlNode* left, BinaryOperator op);

// keyword_operands.cpp

// The operands that start with a keyword, such as CASE.
const SqlNode* AcceptKeywordOperand(Parser& p);

// typed_literals.cpp

// DATE '...', X'...' and the other strings after a word.
const SqlNode* AcceptTypedLiteral(Parser& p);
// {d '...'}, {t '...'}, {ts '...'}, {fn name(arguments)}
const SqlNode* ParseJdbcEscape(Parser& p);

// intervals.cpp

// INTERVAL value unit ...
const SqlNode* AcceptInterval(Parser& p);
// The units after `operand`, which began at `start`: `1 DAY`, `(a - b) DAY`.
const SqlNode* AcceptUnitsOn(Parser& p, Mark start, const SqlNode* operand);
// The units after the INTERVAL of a type.
const SqlIntervalType* AcceptIntervalUnits(Parser& p, Mark start);
// kNone if `kind` is no unit in the singular.
TimeUnit TimeUnitOf(Tok kind);

// calls.cpp

// (arguments) and the clauses after them.
const SqlNode* ParseCallOf(Parser& p, Mark start, const SqlNode* name);
// A plain call of the keyword at the cursor, reserved or not.
const SqlNode* ParseKeywordCall(Parser& p);

// arguments.cpp

// Of a call in an expression.
const SqlNode* ParseScalarArgument(Parser& p);

// special_calls.cpp and json_calls.cpp. The cursor is on a keyword before `(`.

// A call with keywords among its arguments, such as CAST(a AS INT).
const SqlNode* AcceptSpecialCall(Parser& p);
const SqlNode* AcceptJsonCall(Parser& p);

// simple_types.cpp

// A type that has no other inside.
const SqlNode* ParseSimpleType(Parser& p);
// kUnknown if the dialect has no simple type that `token` names.
TypeWord TypeWordAt(const Parser& p, Mark token);

}  // namespace aragonite

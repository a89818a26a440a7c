#pragma once

#include <span>

#include "validator/validator.h"

// Turns a value into what a table's column stores.
namespace aragonite {

enum class FieldMatching : uint8_t { kByPosition, kByName };

// `value` in the type of `column`, under the dialect's rules for storing.
const RexNode* StoreAssign(Validator& cx, const RexNode* value, const Field& column,
                           SourceSpan span, FieldMatching matching = FieldMatching::kByPosition);

// The struct `original` with the field that `path` leads to set to `value`.
const RexNode* AssignField(Validator& cx, const RexNode* original,
                           std::span<const SqlNamePart> path, const RexNode* value,
                           SourceSpan span);

// The column's DEFAULT, or else NULL.
const RexNode* DefaultOf(Validator& cx, const Table& table, size_t position, SourceSpan span);

// Whether `node` is the word DEFAULT. A column of that name comes first, which the caller checks.
bool IsDefaultWord(const SqlNode& node);
// Whether the word is in an expression, outside its subqueries.
bool MentionsDefault(const SqlNode* node);
bool HasColumnCalledDefault(Validator& cx, std::span<const Binding> bindings);

// What an INSERT's row or an assignment gives to a column: DEFAULT, or an expression.
const RexNode* ResolveStoredValue(Validator& cx, const Scope& scope, const SqlNode& node,
                                  const Table& table, size_t position);

}  // namespace aragonite

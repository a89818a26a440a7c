#pragma once

#include <string_view>

#include "functions/registry.h"
#include "validator/validator.h"

namespace aragonite {

// Where an argument came from.
struct ArgumentSource {
  // As written, without its alias; null for a default and for a column of a star.
  const SqlNode* node = nullptr;
  // Its alias, or the name of a star's column.
  std::string_view name = {};
};

struct BoundArguments {
  const Function* function;
  DataType type;
  RexList arguments;
  // Of all but the defaults at the end; none for an operator.
  std::span<const ArgumentSource> sources = {};
};

// Picks one of `overloads` and coerces the arguments to it.
BoundArguments BindArguments(Validator& cx, Overloads overloads, std::string_view name,
                             SourceSpan span, RexList arguments);

// Resolves the arguments of `call`, be they named, stars or lambdas, and binds them.
const BoundArguments& BindCallArguments(Validator& cx, const Scope& scope, const SqlCall& call,
                                        Overloads overloads);

// The function's name, as written.
std::string_view NameOf(const SqlCall& call);

// Whether it is a call such as double(x), which stands for a cast.
bool IsCastFunction(const Validator& cx, const SqlCall& call);
const RexNode* ResolveCastFunction(Validator& cx, const Scope& scope, const SqlCall& call);

// Refuses DISTINCT, FILTER and their kin on a function that is no aggregate.
void RefuseModifiers(const SqlCall& call);

// The arguments of a call, with stars expanded; count(*) has none.
RexList ResolveArguments(Validator& cx, const Scope& scope, const SqlCall& call,
                         Overloads overloads);

// An aggregate or window function with its arguments and its modifiers, but not its OVER.
const RexAggregate* ResolveAggregateFunction(Validator& cx, const Scope& scope, const SqlCall& call,
                                             Overloads overloads);

// These hand the call to its query block, and return the column that stands for it.
const RexNode* ResolveAggregateCall(Validator& cx, const Scope& scope, const SqlCall& call,
                                    Overloads overloads);
const RexNode* ResolveWindowCall(Validator& cx, const Scope& scope, const SqlCall& call,
                                 Overloads overloads);

// A name for the column of an aggregate or a window: its alias, if it is a whole select item.
std::string_view ColumnNameFor(const SelectBlock& block, const SqlCall& call,
                               const Function& function);

}  // namespace aragonite

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "functions/call_binding.h"
#include "functions/function.h"
#include "types/cast.h"

namespace aragonite {

using Overloads = std::span<const Function* const>;

// The built-in rows of that name, in either case; empty if there are none. They are of one kind.
// Operators have their SQL spelling: + - * / % div || & | ^ ~ << >> >>> = <> < <= > >= <=>, and
// negative, positive, not, and, or, in, between, like, ilike, rlike, isnull, isnotnull, and case
// (with Op::kCase's operands; the binder adds a missing `otherwise`), extract (field, source).
Overloads FindOverloads(Name name, FunctionSet set);

// As FindOverloads, but finds kInternal rows too.
Overloads FindAnyOverloads(Name name, FunctionSet set);

std::vector<std::string_view> FunctionNames(FunctionSet set);

struct BoundCall {
  const Function* function;
  DataType type;
};

// Picks an overload and coerces the arguments to it. Throws Failure if none fits.
BoundCall BindCall(Overloads overloads, CallBinding& call);

// The row of an Op that means the same in every dialect: all but the casts, the arithmetic, kSum
// and kAvg. For rules, which call it on operands that are typed already.
const Function& CoreFunction(Op op);

const Function& CastFunction(CastMode mode);

// The mode of a row whose Op is kCast.
CastMode CastModeOf(const Function& cast);

}  // namespace aragonite

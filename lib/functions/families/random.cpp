// Functions that give another value at each call. Nothing folds them, so they need no kernel.

#include "functions/row.h"

namespace aragonite {
namespace {

constexpr Function kRows[] = {
    Row("rand random", "() -> double", Nulls::kNever, kVolatile),
};

}  // namespace

std::span<const Function> RandomFunctions() { return kRows; }

}  // namespace aragonite

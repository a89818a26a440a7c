#pragma once

#include "validator/validator.h"

namespace aragonite {

// Whether two expressions are one but for the order of commutative operands, the direction of
// comparisons, and subqueries or volatile calls that are written twice.
bool SameMeaning(const Validator& cx, const RexNode* a, const RexNode* b);

enum class Qualifiers : uint8_t { kIgnored, kCompared };

// Whether two trees are written alike, but for the case of names. Either may be null.
bool WrittenAlike(const SqlNode* a, const SqlNode* b, NameCase name_case, Qualifiers qualifiers);

}  // namespace aragonite

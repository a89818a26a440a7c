#pragma once

#include <optional>

#include "validator/validator.h"

namespace aragonite {

// `column` is the one whose definition holds the constraint, if one does.
void AddConstraint(Validator& cx, TableDefinition& table, const SqlConstraint& written,
                   std::optional<uint32_t> column = {});

// The name of the table's constraint that is called `name`; null if there is none.
std::string* FindConstraintName(TableDefinition& table, std::string_view name);

}  // namespace aragonite

#pragma once

#include "rel/operation.h"
#include "validator/validator.h"

namespace aragonite {

// Checks a statement that is no query, and makes its Operation.
const Operation* ConvertCommand(Validator& cx, const SqlNode& statement);

const Operation* ConvertCreateTable(Validator& cx, const SqlCreateTable& statement);
const Operation* ConvertAlterTable(Validator& cx, const SqlAlterTable& statement);

}  // namespace aragonite

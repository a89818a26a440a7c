#pragma once

#include "converter/converter.h"
#include "rel/operation.h"

namespace aragonite {

// Checks a statement that is no query, and makes its Operation.
const Operation* ConvertCommand(Converter& cx, const SqlNode& statement);

// A CREATE TABLE that has a query.
const Operation* ConvertTableFromQuery(Converter& cx, const SqlCreateTable& statement);

#define COMMAND(Name) const Operation* Convert(Converter& cx, const Sql##Name& statement);
#include "converter/commands.def"

}  // namespace aragonite

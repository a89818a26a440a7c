#pragma once

#include "validator/validator.h"

namespace aragonite {

// The statement that EXECUTE IMMEDIATE runs, with its markers replaced; with INTO, a SET VARIABLE
// from that query. Once its operands are checked, Validator::text is that statement's text.
const SqlNode& StatementToExecute(Validator& cx, const SqlExecuteImmediate& statement);

}  // namespace aragonite

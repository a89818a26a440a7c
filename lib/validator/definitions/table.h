#pragma once

#include <span>

#include "validator/validator.h"

namespace aragonite {

// The table that a statement creates, with every clause but the query checked. `query_columns` are
// those of CREATE TABLE AS, in the query's order; the table has its partition columns last. Whether
// the name is free is found out when the table is added.
TableDefinition DefineTable(Validator& cx, const SqlCreateTable& statement,
                            std::span<const Field> query_columns = {});

}  // namespace aragonite

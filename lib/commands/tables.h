#pragma once

#include "aragonite/base/source_span.h"
#include "catalog/catalog.h"

namespace aragonite {

// Returns whether the table is new. Refuses a missing database and, without `if_not_exists`, a name
// that is taken.
bool AddTable(Catalog& catalog, const TableDefinition& table, bool if_not_exists, SourceSpan span);

}  // namespace aragonite

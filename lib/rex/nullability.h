#pragma once

#include "aragonite/rex/rex_node.h"

namespace aragonite {

// False only if `node` is never NULL while the columns `not_null` are not.
bool MayBeNull(const RexNode* node, const ColumnSet& not_null);

// The columns that cannot be NULL in a row for which `condition` is TRUE.
ColumnSet NullRejectedColumns(Arena& arena, const RexNode* condition);

// True only if `condition` cannot be TRUE when all of `nulled` are NULL.
bool RejectsNulls(const RexNode* condition, const ColumnSet& nulled);

}  // namespace aragonite

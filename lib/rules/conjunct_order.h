#pragma once

#include "aragonite/rex/rex_node.h"

namespace aragonite {

// Whether a conjunct must stay behind the earlier ones of its own condition, which may be what
// spares it an error. An equality of two expressions on columns need not: SQL promises no order,
// and holding back what joins two tables would leave their cross product.
inline bool KeepsItsPlace(const RexNode* conjunct) {
  return conjunct->may_raise() &&
         (conjunct->op() != Op::kEqual || conjunct->operand(0)->columns().empty() ||
          conjunct->operand(1)->columns().empty());
}

}  // namespace aragonite

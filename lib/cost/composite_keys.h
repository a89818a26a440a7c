#pragma once

#include "aragonite/base/function_ref.h"
#include "base/arena_vector.h"
#include "cost/join_graph.h"

namespace aragonite {

// Appends to `keys` a composite one for each set of them that two relations have in common.
// `estimate` gives the column behind a member of one of the keys.
void AddCompositeKeys(Arena& arena, uint32_t relation_count, ArenaVector<SharedKey>& keys,
                      FunctionRef<ColumnEstimate(JoinGraph::Membership)> estimate);

}  // namespace aragonite

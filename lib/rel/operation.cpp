#include "rel/operation.h"

namespace aragonite {

Outline OutlineOperation(const Operation& operation, Outline plan) {
  constexpr const char* kNames[] = {
#define OPERATION(Name) #Name "Command",
#include "rel/operations.def"
  };
  for (OutlineNode& node : plan) ++node.depth;
  plan.insert(plan.begin(), {.name = kNames[static_cast<size_t>(operation.kind)],
                             .details = operation.details,
                             .span = operation.span});
  return plan;
}

}  // namespace aragonite

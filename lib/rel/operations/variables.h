#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rel/operation.h"

namespace aragonite {

struct SessionVariable;

// DECLARE, SET VARIABLE, DROP TEMPORARY VARIABLE and EXECUTE IMMEDIATE with INTO. If a value is not
// known, the plan gives a row of all the values.
struct ChangeVariablesCommand : OperationOf<OperationKind::kChangeVariables> {
  struct Change {
    std::string name;
    // Null drops it.
    std::shared_ptr<const SessionVariable> variable;
  };

  std::vector<Change> changes;
};

}  // namespace aragonite

#pragma once

#include "aragonite/ast/sql_node.h"
#include "aragonite/base/outline.h"

namespace aragonite {

// A statement as a plan in which no name is resolved yet, with its expressions in SQL. It recurses
// and may Fail, so embedders reach it through Statement::Describe.
//
//   'Project [*]
//   +- 'UnresolvedRelation [t_user]
Outline OutlineParsedPlan(const SqlNode& root);

}  // namespace aragonite

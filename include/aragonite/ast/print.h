#pragma once

#include <string>

#include "aragonite/ast/sql_node.h"
#include "aragonite/base/outline.h"

namespace aragonite {

// Every node under the name of its field. Absent clauses and unset flags are left out.
//
//   Select distinct
//   :- items[0]: Star
//   +- from: TableReference
//      +- name: Identifier t_user
Outline OutlineTree(const SqlNode& root);
std::string FormatTree(const SqlNode& root);

}  // namespace aragonite

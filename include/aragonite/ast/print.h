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

// A statement as a plan in which no name is resolved yet, with its expressions in SQL.
//
//   'Project [*]
//   +- 'UnresolvedRelation [t_user]
//
// These two recurse: a thread with too little stack for the tree gets an exception, which
// Statement's own printers turn into LIMIT_EXCEEDED.
Outline OutlineParsedPlan(const SqlNode& root);
std::string FormatParsedPlan(const SqlNode& root);

}  // namespace aragonite

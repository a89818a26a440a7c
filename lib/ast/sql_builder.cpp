#include "aragonite/ast/sql_builder.h"

#include <algorithm>

namespace aragonite {

const SqlNode* SqlBuilder::WithChildren(const SqlNode& node,
                                        std::span<const SqlNode* const> children) {
  assert(!node.Is<SqlIdentifier>() && !node.Is<SqlLiteral>());
  assert(children.size() == node.children().size());
  // Every kind but the leaves has the layout of a list.
  SqlNode* copy = Start<SqlList>(node.span(), children.size(), children.size_bytes());
  copy->kind_ = node.kind_;
  copy->attributes_ = node.attributes_;
  std::copy(children.begin(), children.end(), ChildrenOf(*copy));
  SetHeight(*copy);
  return copy;
}

}  // namespace aragonite

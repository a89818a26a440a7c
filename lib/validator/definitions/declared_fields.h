#pragma once

#include <span>

#include "validator/namespace.h"

namespace aragonite {

// The fields of a query, for a view or a table that is made of it. A column that comes unchanged
// from a table has the comment, and the CHAR or VARCHAR, that it was declared with.
std::span<const Field> DeclaredFields(Arena& arena, const Namespace& query);

}  // namespace aragonite

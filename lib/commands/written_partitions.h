#pragma once

#include <optional>

#include "validator/environment.h"
#include "validator/namespace.h"

namespace aragonite {

// The catalog with the partitions that a statement writes to, so that later DDL may name them.
// Nothing if it has them already, or if the statement writes to none.
std::optional<Catalog> WithWrittenPartitions(const Environment& environment,
                                             const Namespace& statement);

}  // namespace aragonite

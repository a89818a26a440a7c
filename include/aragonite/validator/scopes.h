#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aragonite/base/source_span.h"
#include "aragonite/types/data_type.h"

namespace aragonite {

// Something that has columns. Its views and types live as long as the statement.
struct NamespaceInfo {
  // "table", "select", "values", "cte", "set operation"...
  std::string_view kind;
  // What qualifies its columns: "spark_catalog.default.t", an alias, or nothing.
  std::string qualifier;
  SourceSpan span;
  std::vector<Field> columns;
};

// A place where names are looked up: first in its namespaces, then in its parent.
struct ScopeInfo {
  // "select", "join"...
  std::string_view kind;
  SourceSpan span;
  // An earlier position in the list of scopes.
  std::optional<size_t> parent;
  std::vector<NamespaceInfo> namespaces;
};

}  // namespace aragonite

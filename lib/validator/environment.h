#pragma once

#include <string>

#include "catalog/catalog.h"
#include "dialect/settings.h"

namespace aragonite {

// All that a statement is resolved against. A statement holds one unchanged; a command changes a
// copy, which the session then publishes.
struct Environment {
  Settings settings;
  Catalog catalog = {};
  std::string current_catalog = {};
  std::string current_database = {};
};

}  // namespace aragonite

#pragma once

#include <string>
#include <vector>

#include "aragonite/session/session.h"

namespace aragonite::benchmarks {

struct Query {
  std::string name;
  std::string sql;
  bool needs_full_mode = false;
};

struct Workload {
  std::string name;
  Session session;
  // Those that get a physical plan.
  std::vector<Query> queries = {};
  bool has_refusals = false;
};

// Reads a folder of queries/*.sql, schema.sql and, if they are there, keys.sql and stats.json.
// Refused statements are reported on standard error. Throws tool::FatalError.
Workload LoadWorkload(const std::string& folder, DialectId dialect);

}  // namespace aragonite::benchmarks

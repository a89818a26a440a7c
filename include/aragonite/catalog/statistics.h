#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace aragonite {

// Unknown, a number, or the text of a string, a date or a timestamp.
using StatisticsBound = std::variant<std::monostate, double, std::string>;

// Statistics are estimates: they guide the choice of a plan and never change a result.
struct ColumnStatistics {
  std::string name;
  // Not counting NULL.
  std::optional<double> distinct = {};
  // A number of rows.
  std::optional<double> nulls = {};
  StatisticsBound min = {};
  StatisticsBound max = {};
  std::optional<double> average_bytes = {};
};

struct TableStatistics {
  std::optional<double> rows;
  std::vector<ColumnStatistics> columns = {};
};

}  // namespace aragonite

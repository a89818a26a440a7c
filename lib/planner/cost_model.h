#pragma once

#include <cstdint>

#include "aragonite/planner/physical_node.h"

// What one operator costs, without its inputs: the work of all partitions together, where passing
// one row on costs 1. Every cost is finite and positive.
namespace aragonite {

struct Volume {
  double rows = 0;
  double row_bytes = 0;

  [[nodiscard]] double bytes() const { return rows * row_bytes; }
};

// Of an operator that looks at each row once and keeps none.
double StreamCost(double rows);
double HashJoinCost(Volume build, double stream_rows, double output_rows);
double NestedLoopJoinCost(Volume build, double stream_rows);
double LateralJoinCost(double left_rows, double right_cost);
// `rows` are looked up in a hash table that grows to `groups` entries.
double HashGroupingCost(double rows, double groups);
// Only the first `kept` rows are held.
double SortCost(double rows, double kept);
double ExchangeCost(DistributionKind target, Volume input);

// What is left of `input` when each of its partitions is cut down to `rows_each`.
double PartialRows(Volume input, double rows_each, uint32_t max_partitions);

}  // namespace aragonite

#include "planner/cost_model.h"

#include <algorithm>
#include <cmath>

namespace aragonite {
namespace {

constexpr double kProbeRow = 1.5;
constexpr double kInsertRow = 3;
constexpr double kHoldByte = 0.02;
constexpr double kCompareRows = 0.5;
constexpr double kSendRow = 4;
constexpr double kSendByte = 0.25;
// Every exchange starts a stage, however few its rows.
constexpr double kStartStage = 1000;
// These are relative to a hash exchange. A broadcast is collected and then sent out, but needs no
// files. Ranges take a sample first. Gathering also pays for what then runs without parallelism.
constexpr double kBroadcastFactor = 1.5;
constexpr double kRangeFactor = 1.25;
constexpr double kGatherFactor = 4;
constexpr double kPartitionBytes = 128 << 20;

// Sums of costs must stay finite.
double Bounded(double cost) { return std::min(1 + cost, 1e100); }

double HoldCost(Volume volume) { return volume.rows * kInsertRow + volume.bytes() * kHoldByte; }

}  // namespace

double StreamCost(double rows) { return Bounded(rows); }

double HashJoinCost(Volume build, double stream_rows, double output_rows) {
  return Bounded(HoldCost(build) + stream_rows * kProbeRow + output_rows);
}

double NestedLoopJoinCost(Volume build, double stream_rows) {
  return Bounded(HoldCost(build) + build.rows * stream_rows);
}

double LateralJoinCost(double left_rows, double right_cost) {
  return Bounded(left_rows * right_cost);
}

double HashGroupingCost(double rows, double groups) {
  return Bounded(rows * kProbeRow + groups * kInsertRow);
}

double SortCost(double rows, double kept) {
  return Bounded(rows * kCompareRows * std::log2(2 + std::min(rows, kept)));
}

double ExchangeCost(DistributionKind target, Volume input) {
  double factor = 1;
  if (target == DistributionKind::kBroadcast) factor = kBroadcastFactor;
  if (target == DistributionKind::kRange) factor = kRangeFactor;
  if (target == DistributionKind::kSingle) factor = kGatherFactor;
  return Bounded(kStartStage + factor * (input.rows * kSendRow + input.bytes() * kSendByte));
}

double PartialRows(Volume input, double rows_each, uint32_t max_partitions) {
  const double partitions =
      std::min<double>(std::ceil(input.bytes() / kPartitionBytes), max_partitions);
  return std::min(input.rows, rows_each * std::max(partitions, 1.0));
}

}  // namespace aragonite

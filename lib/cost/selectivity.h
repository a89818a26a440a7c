#pragma once

#include "aragonite/base/function_ref.h"
#include "cost/column_estimate.h"

// Estimates for expressions, from those of the columns that they read.
namespace aragonite {

using ColumnSource = FunctionRef<ColumnEstimate(const RexColumn*)>;

ColumnEstimate EstimateValue(const RexNode* value, ColumnSource columns);

// The share of rows for which `condition` is TRUE.
double EstimateSelectivity(const RexNode* condition, ColumnSource columns);

// The estimate of `column` once `condition` has made `rows` into `kept`.
ColumnEstimate EstimateFilteredColumn(const RexColumn* column, const ColumnEstimate& before,
                                      const RexNode* condition, double rows, double kept);

}  // namespace aragonite

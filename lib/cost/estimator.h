#pragma once

#include "rel/rel_builder.h"

namespace aragonite {

// Estimates the rows of a statement's operators, each once.
class Estimator {
 public:
  explicit Estimator(RelBuilder& rel);
  Estimator(const Estimator&) = delete;
  Estimator& operator=(const Estimator&) = delete;

  // Call it on a RelWith before asking about anything below: it tells where the CTEs are defined.
  void EnterWith(const RelWith& with);

  // Finite, and not negative.
  double Rows(const RelNode* node);
  // The average size of an output row.
  double RowBytes(const RelNode* node);
  // The distinct combinations of `keys`, expressions over the output of `node`.
  double Groups(const RelNode* node, RexList keys);
  // The share of the rows of `node` for which `condition` holds.
  double Selectivity(const RelNode* node, const RexNode* condition);

 private:
  RelBuilder& rel_;
};

}  // namespace aragonite

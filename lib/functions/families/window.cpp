#include "functions/row.h"

namespace aragonite {
namespace {

constexpr RowSets kWide = Only(kStandardFunctions | kFlinkFunctions);

constexpr Function kRows[] = {
    WindowRow("row_number", "() -> bigint", Op::kRowNumber, Nulls::kNever, kNeedsOrder, kWide),
    WindowRow("row_number", "() -> int", Op::kRowNumber, Nulls::kNever, kNeedsOrder),
    WindowRow("rank", "() -> bigint", Op::kRank, Nulls::kNever, kNeedsOrder, kWide),
    WindowRow("rank", "() -> int", Op::kRank, Nulls::kNever, kNeedsOrder),
    WindowRow("dense_rank", "() -> bigint", Op::kDenseRank, Nulls::kNever, kNeedsOrder, kWide),
    WindowRow("dense_rank", "() -> int", Op::kDenseRank, Nulls::kNever, kNeedsOrder),
};

}  // namespace

std::span<const Function> WindowFunctions() { return kRows; }

}  // namespace aragonite

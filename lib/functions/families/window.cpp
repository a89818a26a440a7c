#include <optional>

#include "base/failure.h"
#include "functions/operands.h"
#include "functions/refusals.h"
#include "functions/row.h"
#include "types/coercion.h"

namespace aragonite {
namespace {

void CheckPositive(const CallBinding& call, size_t index) {
  const std::optional<Value> value = call.known_value(index);
  if (value && (value->is_null() || value->as_int() < 1)) {
    Fail("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", call.span(), "argument ", index + 1, " of ",
         Quoted(call.name()), " must be 1 or more");
  }
}

DataType BindTiles(CallBinding& call) {
  if (call.literal(0) != nullptr && call.literal(0)->is_null()) FailArgumentType(call, 0, "an INT");
  CheckPositive(call, 0);
  return TypeKind::kInt;
}

DataType BindNthValue(CallBinding& call) {
  CheckPositive(call, 1);
  return call.type(0);
}

// (value, offset, default): the default takes the value's type.
DataType BindNeighbor(CallBinding& call) {
  const DataType type = call.type(0);
  const DataType fallback = call.type(2);
  if (fallback != type && !fallback.Is(TypeKind::kNull) &&
      !CanCastImplicitly(fallback, type, call.dialect().coercion) &&
      !(type.is_nested() && type.kind() == fallback.kind() && CommonTypeOf(call, type, fallback))) {
    FailArgumentType(call, 2, FormatType(type, TypeSpelling::kSql));
  }
  CoerceTo(call, 2, type);
  return type;
}

template <typename... Options>
constexpr Function RankingRow(std::string_view names, const char* signature, Options... options) {
  return WindowRow(names, signature, Nulls::kNever, kNeedsOrder, options...);
}

constexpr RowSets kWide = Only(kStandardFunctions | kFlinkFunctions);
constexpr RowSets kSparkAndHive = Only(kSparkAndHiveFunctions);
constexpr Shown kCapitals("$F()");

constexpr const char* kNeighbor = "(any, const int = 1, any = null) -> ?";
constexpr const char* kCommonNeighbor = "(T, int = 1, T = null) -> T";

constexpr Function kRows[] = {
    RankingRow("row_number", "() -> bigint", Op::kRowNumber, kWide),
    RankingRow("row_number", "() -> int", Op::kRowNumber),
    RankingRow("rank", "() -> bigint", Op::kRank, kWide),
    RankingRow("rank", "() -> int", Op::kRank, kCapitals),
    RankingRow("dense_rank", "() -> bigint", Op::kDenseRank, kWide),
    RankingRow("dense_rank", "() -> int", Op::kDenseRank, kCapitals),
    RankingRow("percent_rank", "() -> double", kCapitals),
    // Their arguments are checked and then ignored.
    RankingRow("rank", "(any, any...) -> int", Op::kRank, kCapitals, kSparkAndHive),
    RankingRow("dense_rank", "(any, any...) -> int", Op::kDenseRank, kCapitals, kSparkAndHive),
    RankingRow("percent_rank", "(any, any...) -> double", kCapitals, kSparkAndHive),
    RankingRow("cume_dist", "() -> double"),
    RankingRow("ntile", "(const exact int = 1) -> int", BindTiles, kSparkAndHive),
    WindowRow("ntile", "(int) -> int", kNeedsOrder, kMayRaise, kWide),

    WindowRow("lag", kNeighbor, BindNeighbor, kNeedsOrder, kTakesNullTreatment, kSparkAndHive),
    WindowRow("lead", kNeighbor, BindNeighbor, kNeedsOrder, kTakesNullTreatment, kSparkAndHive),
    WindowRow("lag", kCommonNeighbor, kNeedsOrder, kTakesNullTreatment, kWide),
    WindowRow("lead", kCommonNeighbor, kNeedsOrder, kTakesNullTreatment, kWide),
    WindowRow("nth_value", "(any, const int, const exact boolean?) -> ?", BindNthValue,
              kTakesNullTreatment, Shown("$f($1, $2)"), kSparkAndHive),
    WindowRow("nth_value", "(any, int) -> $1", kTakesNullTreatment, kMayRaise, kWide),
};

}  // namespace

std::span<const Function> WindowFunctions() { return kRows; }

}  // namespace aragonite

// TABLESAMPLE.

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "base/failure.h"
#include "rex/evaluate.h"
#include "validator/expression.h"
#include "validator/query.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

Value NumberOf(Validator& cx, const Scope& scope, const SqlNode& node, DataType type) {
  const RexNode* number = ResolveExpression(cx, scope, node);
  if (number->is_constant() && number->type().is_numeric()) {
    const Value value = EvaluateConstant(cx.rex, Coerce(cx, number, type));
    if (!value.is_null()) return value;
  }
  Fail("INVALID_SAMPLE", node.span(), "TABLESAMPLE needs a constant number here");
}

// "100M"
int64_t ByteCount(const SqlLiteral& size) {
  constexpr std::string_view kUnits = "bkmg";
  const std::string_view text = size.text();
  const size_t unit = text.empty() ? kUnits.size() : kUnits.find(AsciiLower(text.back()));
  int64_t bytes = 0;
  if (unit >= kUnits.size() ||
      std::from_chars(text.data(), text.data() + text.size(), bytes).ec != std::errc() ||
      __builtin_mul_overflow(bytes, int64_t{1} << (10 * unit), &bytes)) {
    Fail("INVALID_SAMPLE", size.span(), Quoted(text), " is no size that can be sampled");
  }
  return bytes;
}

Sampling BucketSampling(Validator& cx, const Scope& scope, const SqlSample& sample) {
  const int64_t bucket = NumberOf(cx, scope, sample.amount(), TypeKind::kBigInt).as_int();
  const int64_t buckets = NumberOf(cx, scope, *sample.buckets(), TypeKind::kBigInt).as_int();
  const bool is_fraction = cx.dialect.Has(Feature::kBucketsAsFractions);
  if (buckets < 1 || bucket > buckets || bucket < (is_fraction ? 0 : 1)) {
    Fail("INVALID_SAMPLE", sample.amount().span(), "there is no bucket ", bucket, " out of ",
         buckets);
  }
  const double share = 1 / static_cast<double>(buckets);
  if (is_fraction) return {.fraction = static_cast<double>(bucket) / static_cast<double>(buckets)};
  return {Sampling::Method::kBucket, share, bucket, buckets};
}

Sampling PercentSampling(Validator& cx, const Scope& scope, const SqlNode& amount) {
  // Spark allows for this much rounding.
  constexpr double kSlack = 1e-6;
  const double fraction = NumberOf(cx, scope, amount, TypeKind::kDouble).as_double() / 100;
  const bool in_range = fraction >= -kSlack && fraction <= 1 + kSlack;
  if (!in_range) Fail("INVALID_SAMPLE", amount.span(), "a sample is from 0 to 100 percent");
  return {.fraction = std::clamp(fraction, 0.0, 1.0)};
}

}  // namespace

Namespace* ResolveSample(Validator& cx, FromClause& from, const SqlSample& sample) {
  const size_t first = from.bindings->size();
  Namespace* input = ResolveFromItem(cx, from, sample.input());
  const Scope scope = from.outer.Nested(Clause::kFrom, from.bindings->span().subspan(first));
  auto* result = NewNamespace<SampleNamespace>(cx.arena, sample.span());
  result->input = input;
  switch (sample.method()) {
    case SampleMethod::kRows:
      result->rows = ResolveRowCount(cx, scope, sample.amount(), "TABLESAMPLE");
      break;
    case SampleMethod::kPercent:
    case SampleMethod::kBernoulli:
    case SampleMethod::kSystem:
      result->sampling = PercentSampling(cx, scope, sample.amount());
      break;
    case SampleMethod::kBucket:
      result->sampling = BucketSampling(cx, scope, sample);
      result->keys = ResolveExpressions(cx, scope, sample.keys().nodes());
      break;
    case SampleMethod::kBytes:
      result->sampling = {.method = Sampling::Method::kBytes,
                          .amount = ByteCount(sample.amount().As<SqlLiteral>())};
      break;
    case SampleMethod::kSubstitute:
      FailNotImplemented(sample.span(), "TABLESAMPLE SUBSTITUTE");
  }
  if (sample.seed() != nullptr) {
    result->sampling.seed = NumberOf(cx, scope, *sample.seed(), TypeKind::kBigInt).as_int();
  }
  // The two share one list of columns, so a column that is used here is used there.
  result->fields = input->fields;
  result->columns = input->columns;
  if (from.bindings->size() == first + 1 && from.bindings->back().source == input) {
    from.bindings->back().source = result;
  }
  return result;
}

}  // namespace aragonite

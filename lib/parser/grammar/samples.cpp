// TABLESAMPLE.

#include <charconv>

#include "parser/query_grammar.h"

namespace aragonite {
namespace {

constexpr std::string_view kOutOfRange = "a sample is between 0 and 100 percent of its input";

double ValueOf(const SqlNode& number) {
  double value = 0;
  if (const auto* literal = number.TryAs<SqlLiteral>()) {
    const std::string_view text = literal->text();
    std::from_chars(text.data(), text.data() + text.size(), value);
  }
  return value;
}

// 100M
bool AtByteLength(const Parser& p) {
  const std::string_view text = p.TextOf(p.mark()->span);
  const size_t digits = text.find_first_not_of("0123456789");
  return p.Peek(1) == Tok::kRightParen && digits > 0 && digits == text.size() - 1 &&
         std::string_view("bBkKmMgG").find(text.back()) != std::string_view::npos;
}

bool AtPercentage(const Parser& p) {
  const size_t sign = p.At(Tok::kMinusSign) ? 1 : 0;
  return IsNumber(p.Peek(sign)) &&
         (p.Peek(sign) != Tok::kOtherNumber || p.Has(Feature::kStorageSamples)) &&
         p.Peek(sign + 1) == Tok::kPercent;
}

// n PERCENT, n ROWS, BUCKET n OUT OF m [ON keys], 100M. Returns what is wrong with it, if anything.
std::string_view ParseAmount(Parser& p, SqlSample::Fields& sample) {
  const bool by_storage = p.Has(Feature::kStorageSamples);
  if (p.At(Tok::kBucket) && IsNumber(p.Peek(1))) {
    p.Advance();
    sample.method = SampleMethod::kBucket;
    sample.amount = ParseInteger(p);
    p.Expect(Tok::kOut, Tok::kOf);
    sample.buckets = ParseInteger(p);
    if (p.Accept(Tok::kOn)) sample.keys = p.CommaList(ParseExpression);
    if (by_storage || p.failed()) return "";
    if (sample.keys != nullptr) return "a sample of buckets takes no ON";
    const double buckets = ValueOf(*sample.buckets);
    return buckets == 0 || ValueOf(*sample.amount) > buckets ? kOutOfRange : "";
  }
  if (AtPercentage(p)) {
    sample.amount = ParseNumber(p);
    p.Advance();
    const double percent = ValueOf(*sample.amount);
    return !by_storage && (percent < 0 || percent > 100) ? kOutOfRange : "";
  }
  if (AtByteLength(p)) {
    const SourceSpan span = p.Advance().span;
    sample.method = SampleMethod::kBytes;
    sample.amount = p.builder().Literal(span, LiteralKind::kString, p.TextOf(span));
    return by_storage ? "" : "a sample cannot be given in bytes";
  }
  sample.method = SampleMethod::kRows;
  if (by_storage) {
    sample.amount = IsNumber(p.Peek()) ? ParseNumber(p) : p.Fail("the size of a sample");
    p.Expect(Tok::kRows);
    return "";
  }
  if (p.At(Tok::kRightParen)) {
    sample.amount = p.builder().Literal(p.mark()->span, LiteralKind::kNull);
    return "TABLESAMPLE needs a size";
  }
  sample.amount = ParseExpression(p);
  return p.Accept(Tok::kRows) ? "" : "the size of a sample needs PERCENT or ROWS";
}

// {BERNOULLI | SYSTEM} (percentage), SUBSTITUTE ('name')
void ParseMethod(Parser& p, SqlSample::Fields& sample) {
  if (AcceptFeature(p, Tok::kSubstitute, Feature::kSubstituteSamples)) {
    sample.method = SampleMethod::kSubstitute;
  } else {
    sample.method = p.Accept(Tok::kBernoulli) ? SampleMethod::kBernoulli : SampleMethod::kSystem;
    if (sample.method == SampleMethod::kSystem) p.Expect(Tok::kSystem);
  }
  p.Expect(Tok::kLeftParen);
  if (sample.method == SampleMethod::kSubstitute) {
    sample.amount = ParseString(p);
  } else {
    sample.amount = ParseRowCount(p);
  }
}

}  // namespace

const SqlNode* ParseSampleOf(Parser& p, Mark start, const SqlNode* input) {
  const Mark word = &p.Advance();
  SqlSample::Fields sample = {.input = input};
  const bool has_method = p.Has(Feature::kSampleMethods);
  std::string_view fault;
  if (has_method) {
    ParseMethod(p, sample);
  } else {
    p.Expect(Tok::kLeftParen);
    fault = ParseAmount(p, sample);
  }
  p.Expect(Tok::kRightParen);
  if (!p.Has(Feature::kStorageSamples) && p.At(Tok::kRepeatable, Tok::kLeftParen)) {
    p.Expect(Tok::kRepeatable, Tok::kLeftParen);
    sample.seed = has_method ? ParseNumber(p) : ParseInteger(p);
    p.Expect(Tok::kRightParen);
  }
  if (!fault.empty()) p.Refuse("INVALID_SQL_SYNTAX.INVALID_TABLESAMPLE", p.SpanFrom(word), fault);
  return p.Make<SqlSample>(start, sample);
}

}  // namespace aragonite

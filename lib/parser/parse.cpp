#include "parser/parse.h"

#include <algorithm>

#include "parser/grammar.h"
#include "parser/syntax_error.h"

namespace aragonite {
namespace {

const SqlNode* ParseGoalOnly(Parser& p, ParseGoal goal) {
  switch (goal) {
    case ParseGoal::kExpression:
      return ParseNamedExpression(p);
    case ParseGoal::kDataType:
      return ParseDataType(p);
    case ParseGoal::kTableName:
      return ParseObjectName(p);
    case ParseGoal::kStatement:
      break;
  }
  const SqlNode* statement = ParseStatement(p);
  while (p.At(Tok::kSemicolon)) p.Advance();
  return statement;
}

// Null if it fails.
const SqlNode* ParseAll(Parser& p, ParseGoal goal) {
  const SqlNode* root = ParseGoalOnly(p, goal);
  if (!p.At(Tok::kEndOfInput)) {
    p.Fail(goal == ParseGoal::kStatement ? "the end of the statement" : "the end of the input");
  }
  return p.failed() ? nullptr : root;
}

// Parses in passes. After one that fails, it takes each of the last few keywords before the fault
// for a name, and keeps the change that gets furthest, until it gets through or no further.
class FullMode {
 public:
  FullMode(SqlBuilder& builder, const LexedText& input, const ParseOptions& options)
      : builder_(builder),
        input_(input),
        options_(options),
        tokens_left_(kBudgetTokens + kBudgetPasses * input.tokens.size()) {}

  const SqlNode* Run() {
    Pass best = RunPass({});
    while (best.root == nullptr) {
      const Pass next = Improve(best);
      if (next.findings == best.findings) FailWithSyntaxError(input_, *best.findings);
      best = next;
    }
    if (best.findings->refusal != nullptr) throw Failure{*best.findings->refusal};
    return best.root;
  }

 private:
  static constexpr size_t kGuessesRevisited = 6;
  // The budget keeps bad input linear.
  static constexpr size_t kBudgetTokens = 100'000;
  static constexpr size_t kBudgetPasses = 3;

  struct Pass {
    // Sorted.
    std::span<const Mark> keywords_as_names;
    const Findings* findings;
    const SqlNode* root;
  };

  Pass RunPass(std::span<const Mark> keywords_as_names) {
    auto* findings = builder_.arena().New<Findings>(builder_.arena());
    Parser p(builder_, input_, options_.dialect, options_.limits, findings, keywords_as_names);
    return {keywords_as_names, findings, ParseAll(p, options_.goal)};
  }

  Pass Improve(const Pass& failed) {
    Pass best = failed;
    const std::span<Mark> guesses = failed.findings->keyword_guesses.span();
    const size_t cost = failed.findings->furthest - input_.tokens.data();
    for (size_t i = 1; i <= std::min(guesses.size(), kGuessesRevisited); ++i) {
      if (cost > tokens_left_) break;
      tokens_left_ -= cost;
      ArenaVector<Mark> names(builder_.arena(), failed.keywords_as_names);
      names.push_back(guesses[guesses.size() - i]);
      std::sort(names.begin(), names.end());
      const Pass pass = RunPass(names.span());
      if (pass.root != nullptr) return pass;
      if (pass.findings->furthest > best.findings->furthest) best = pass;
    }
    return best;
  }

  SqlBuilder& builder_;
  const LexedText& input_;
  const ParseOptions& options_;
  size_t tokens_left_;
};

}  // namespace

ParseResult Parse(SqlBuilder& builder, std::string_view text, const ParseOptions& options) {
  const LexedText input = Lex(builder.arena(), text, options.dialect, options.limits);
  if (options.mode != ParseMode::kFullOnly) {
    Parser p(builder, input, options.dialect, options.limits);
    const SqlNode* root = ParseAll(p, options.goal);
    if (root != nullptr || options.mode == ParseMode::kFastOnly) return {root, input.text};
  }
  if (input.tokens.size() == 1) Fail("PARSE_EMPTY_STATEMENT", {}, "there is nothing to parse");
  return {FullMode(builder, input, options).Run(), input.text, /*used_full_mode=*/true};
}

}  // namespace aragonite

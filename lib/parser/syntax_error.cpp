#include "parser/syntax_error.h"

#include <algorithm>
#include <vector>

#include "base/suggestions.h"

namespace aragonite {
namespace {

std::string_view TextOf(const LexedText& input, const Token& token) {
  return input.text.substr(token.span.begin, token.span.end - token.span.begin);
}

// The innermost bracket before `blamed` that nothing closes, or null.
Mark FindUnclosedBracket(const LexedText& input, Mark blamed) {
  for (Mark token = blamed; token-- != input.tokens.data();) {
    const bool opens = token->kind == Tok::kLeftParen || token->kind == Tok::kLeftBracket;
    if (opens && token->to_partner == 0) return token;
  }
  return nullptr;
}

bool MayLackCloser(const Findings& findings) {
  const Tok found = findings.furthest->kind;
  return found == Tok::kEndOfInput || found == Tok::kSemicolon ||
         std::any_of(findings.expected_tokens.begin(), findings.expected_tokens.end(),
                     [](Expectation expected) {
                       return expected.first == Tok::kRightParen ||
                              expected.first == Tok::kRightBracket;
                     });
}

void FailIfUnclosed(const LexedText& input, const Findings& findings) {
  const Mark blamed = findings.furthest;
  const Token& last = *(&input.tokens.back() - 1);
  if (last.kind == Tok::kUnclosedComment) {
    FailWithHint("UNCLOSED_BRACKETED_COMMENT", {last.span.begin, last.span.begin + 2},
                 "this comment is never closed", "each `/*` needs a `*/` of its own");
  }
  if (blamed->kind == Tok::kUnclosedQuote) {
    const bool is_name = input.text[blamed->span.begin] == '`';
    Fail("PARSE_SYNTAX_ERROR", {blamed->span.begin, blamed->span.begin + 1}, "this ",
         is_name ? "quoted name" : "string", " is never closed");
  }
  if (!MayLackCloser(findings)) return;
  if (const Mark bracket = FindUnclosedBracket(input, blamed)) {
    Fail("PARSE_SYNTAX_ERROR", bracket->span, "this ", Describe(bracket->kind), " is never closed");
  }
}

// What a rule insisted on comes last, after as many optional tokens as keep the list short.
std::string ListExpected(const Findings& findings) {
  constexpr size_t kMaxListed = 8;
  const std::span<std::string_view> required = findings.required.span();
  std::vector<std::string> listed;
  for (const auto [first, second] : findings.expected_tokens) {
    if (std::find(required.begin(), required.end(), Describe(first)) != required.end()) continue;
    listed.emplace_back(Describe(first));
    if (second != Tok::kEndOfInput) Append(listed.back(), ' ', Describe(second));
  }
  if (!required.empty() && listed.size() + required.size() > kMaxListed) {
    // The innermost rule tried first, and is the likeliest to be meant.
    listed.resize(std::min(listed.size(), kMaxListed / 2));
  }
  for (const std::string_view phrase : required) listed.emplace_back(phrase);
  std::string text;
  for (size_t i = 0; i < listed.size(); ++i) {
    Append(text, i == 0 ? "" : (i + 1 == listed.size() ? " or " : ", "), listed[i]);
  }
  return text;
}

// A misspelt keyword is either the token blamed, or was taken for an alias just before it.
std::string SuggestKeyword(const LexedText& input, const Findings& findings) {
  const Mark blamed = findings.furthest;
  std::vector<std::string_view> keywords;
  for (const Expectation expected : findings.expected_tokens) {
    const std::string_view word = Describe(expected.first);
    const bool is_new = std::find(keywords.begin(), keywords.end(), word) == keywords.end();
    if (IsKeyword(expected.first) && is_new) keywords.push_back(word);
  }
  const auto suggest_for = [&](const Token& token) {
    constexpr size_t kShortestMisspelling = 3;
    const std::string_view word = TextOf(input, token);
    const bool may_be_misspelt = token.kind == Tok::kWord && word.size() >= kShortestMisspelling;
    return may_be_misspelt ? DidYouMean(word, keywords) : "";
  };
  if (std::string hint = suggest_for(*blamed); !hint.empty()) return hint;
  const std::string hint = suggest_for(blamed[-1]);
  return hint.empty() ? hint : Concat("for ", Quoted(TextOf(input, blamed[-1])), ", ", hint);
}

}  // namespace

void FailWithSyntaxError(const LexedText& input, const Findings& findings) {
  const Mark blamed = findings.furthest;
  FailIfUnclosed(input, findings);
  const std::string found = blamed->kind == Tok::kEndOfInput ? std::string(Describe(blamed->kind))
                                                             : Quoted(TextOf(input, *blamed));
  FailWithHint("PARSE_SYNTAX_ERROR", blamed->span,
               Concat("expected ", ListExpected(findings), " but found ", found),
               SuggestKeyword(input, findings));
}

}  // namespace aragonite

// A quoted name as a pattern of columns: SELECT `(ds|hr)?+.+` FROM t.

#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "aragonite/ast/sql_builder.h"
#include "base/ascii.h"
#include "base/failure.h"
#include "validator/names.h"

namespace aragonite {
namespace {

// The position of the parenthesis that closes the one at the start of `pattern`.
size_t EndOfGroup(std::string_view pattern) {
  int depth = 0;
  for (size_t i = 0; i < pattern.size() && pattern[0] == '('; ++i) {
    if (pattern[i] == '\\') {
      ++i;
    } else if (pattern[i] == '[') {
      i = std::min(pattern.find(']', i + 1), pattern.size());
    } else if (pattern[i] == '(') {
      ++depth;
    } else if (pattern[i] == ')' && --depth == 0) {
      return i;
    }
  }
  return std::string_view::npos;
}

// RE2 lacks the two constructs with which Java's patterns leave columns out, `(x)?+rest` and
// `(?!x)rest`, so their first part is matched on its own.
class ColumnPattern {
 public:
  ColumnPattern(std::string_view pattern, NameCase name_case, SourceSpan span) {
    RE2::Options options;
    options.set_log_errors(false);
    options.set_case_sensitive(name_case == NameCase::kSensitive);
    const auto compile = [&](std::optional<RE2>& regex, std::string_view text) {
      regex.emplace(std::string(text), options);
      if (regex->error_code() == RE2::ErrorBadPerlOp || regex->error_code() == RE2::ErrorRepeatOp) {
        FailNotImplemented(span, "this kind of pattern for columns");
      }
      if (!regex->ok()) {
        Fail("INVALID_USAGE_OF_STAR_OR_REGEX", span, "the name is no pattern: ", regex->error());
      }
    };
    if (pattern.starts_with("^(")) pattern.remove_prefix(1);
    if (const size_t end = EndOfGroup(pattern); end != std::string_view::npos) {
      head_excludes_ = pattern.starts_with("(?!");
      if (head_excludes_) {
        compile(head_, pattern.substr(3, end - 3));
        pattern.remove_prefix(end + 1);
      } else if (pattern.substr(end).starts_with(")?+")) {
        compile(head_, pattern.substr(0, end + 1));
        pattern.remove_prefix(end + 3);
      }
    }
    compile(rest_, pattern);
  }

  [[nodiscard]] bool Matches(std::string_view name) const {
    re2::StringPiece text(name.data(), name.size());
    if (head_ && RE2::Consume(&text, *head_) && head_excludes_) return false;
    return rest_ && RE2::FullMatch(text, *rest_);
  }

 private:
  std::optional<RE2> head_;
  bool head_excludes_ = false;
  std::optional<RE2> rest_;
};

}  // namespace

bool IsColumnPattern(const Validator& cx, const SqlNode& node) {
  if (!cx.dialect.Has(Feature::kRegexColumns) || !node.Is<SqlIdentifier>()) return false;
  const std::span<const SqlNamePart> parts = node.As<SqlIdentifier>().parts();
  const auto is_punctuation = [](char c) {
    return static_cast<unsigned char>(c) < 0x80 && c != '_' && !IsAsciiDigit(c) &&
           !IsAsciiLetter(c);
  };
  const std::string_view text = parts.back().text;
  return parts.size() <= 2 && parts.back().quoted &&
         std::any_of(text.begin(), text.end(), is_punctuation);
}

std::span<const StarColumn> ExpandColumnPattern(Validator& cx, const Scope& scope,
                                                const SqlIdentifier& name) {
  const ColumnPattern pattern(name.name(), cx.name_case, name.span());
  const SqlIdentifier* qualifier =
      name.parts().size() > 1 ? cx.sql.Identifier(name.span(), name.parts().first(1)) : nullptr;
  const SqlStar& star = *cx.sql.Make<SqlStar>(name.span(), {.qualifier = qualifier});
  ArenaVector<StarColumn> columns(cx.arena);
  for (const StarColumn& column : ExpandStar(cx, scope, star)) {
    if (pattern.Matches(column.name.text())) columns.push_back(column);
  }
  return columns.span();
}

}  // namespace aragonite

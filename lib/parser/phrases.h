#pragma once

// Takes the options of a CHOICE by their spelling in nodes/*.def, so that a rule need not repeat
// it. Each word costs a look-up, which is too slow for queries and fine for other statements.

#include <optional>

#include "parser/parser.h"

namespace aragonite {

// Takes all of `keywords`, which have one space between them, or none.
bool AcceptPhrase(Parser& p, std::string_view keywords);

// The first of `options` that is at the cursor.
template <typename Enum>
std::optional<Enum> AcceptOption(Parser& p, std::initializer_list<Enum> options) {
  for (const Enum option : options) {
    if (AcceptPhrase(p, Spelling(option))) return option;
  }
  return std::nullopt;
}

// `expected` is as for Parser::Fail.
template <typename Enum>
Enum ParseOption(Parser& p, std::string_view expected, std::initializer_list<Enum> options) {
  const std::optional<Enum> option = AcceptOption(p, options);
  if (!option) p.Fail(expected);
  return option.value_or(Enum());
}

}  // namespace aragonite

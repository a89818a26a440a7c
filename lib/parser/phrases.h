#pragma once

// Takes the options of a CHOICE by their spelling in nodes/*.def, so that a rule need not repeat
// it. Each word costs a look-up, which is too slow for queries and fine for other statements.

#include <optional>

#include "parser/parser.h"

namespace aragonite {

// Takes all of `keywords`, which have one space between them, or none.
bool AcceptPhrase(Parser& p, std::string_view keywords);

// Takes the first of `options` that is at the cursor, and sets `taken` to it.
template <typename Enum>
bool AcceptOption(Parser& p, std::span<const std::type_identity_t<Enum>> options, Enum& taken) {
  for (const Enum option : options) {
    if (!AcceptPhrase(p, Spelling(option))) continue;
    taken = option;
    return true;
  }
  return false;
}

template <typename Enum>
std::optional<Enum> AcceptOption(Parser& p, std::initializer_list<Enum> options) {
  Enum taken = {};
  return AcceptOption(p, options, taken) ? std::optional(taken) : std::nullopt;
}

// `expected` is as for Parser::Fail.
template <typename Enum>
Enum ParseOption(Parser& p, std::string_view expected, std::initializer_list<Enum> options) {
  const std::optional<Enum> option = AcceptOption(p, options);
  if (!option) p.Fail(expected);
  return option.value_or(Enum());
}

}  // namespace aragonite

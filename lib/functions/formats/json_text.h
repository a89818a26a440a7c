#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "aragonite/base/arena.h"

namespace aragonite {

// A JSON value in an arena.
struct JsonValue {
  // A kReal has a point or an exponent, or is NaN or infinite.
  enum class Kind : uint8_t { kNull, kBoolean, kInteger, kReal, kString, kArray, kObject };

  // The member of an object with that key, or null.
  [[nodiscard]] const JsonValue* Find(std::string_view name) const;

  Kind kind = Kind::kNull;
  // A string's content, or any other scalar as it is written.
  std::string_view text = {};
  // An array's elements or an object's members.
  std::span<const JsonValue* const> items = {};
  // Of a member.
  std::string_view key = {};
};

// What is read besides strict JSON. The defaults are Spark's.
struct JsonExtensions {
  bool single_quotes = true;
  bool non_numbers = true;
  bool leading_zeros = false;
  bool unquoted_keys = false;
};

// The first value in `text`, whatever follows it; null if it is malformed.
const JsonValue* ReadJson(Arena& arena, std::string_view text, JsonExtensions extensions = {});

}  // namespace aragonite

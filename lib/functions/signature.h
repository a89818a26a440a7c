#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "aragonite/types/data_type.h"

// A function's parameters and result, read from text at compile time. A bad text fails the build.
//
//   "(string|binary, pos: int, len: int = 1) -> $1"
//
// A parameter is `[name:] [const] [exact] type [? | = default | ...]`.
//   const          The argument must be a constant.
//   exact          Only NULL is cast implicitly, and a variable does not mix strings with others.
//   ?              May be left out.
//   = 1, = 'a'     May be left out, and is then added as a literal. Also true, false and null.
//   ...            Any number of arguments, or none.
// A type is one of these:
//   int            Also boolean, tinyint, smallint, bigint, float, double, decimal, string, binary,
//                  date, time, timestamp, timestamp_ntz, year_month, day_time, calendar_interval,
//                  variant, array, map, struct and null.
//   numeric        A family; also integral, any_timestamp, interval (year_month or day_time),
//                  orderable and any.
//   string|binary  An argument that is neither is cast to the first that it can be.
//   array<string>  Also map<string, any>.
//   T              A variable; also K and V. All that it stands for are cast to their common type:
//                  "(array<T>, T) -> array<T>". It may follow a bound: `numeric T`.
// A result may also be:
//   $1             The type of that argument, after its cast.
//   decimal(8, 6)
//   struct<a: int, b: T>
//   array<int!>    With elements, values or fields that are never NULL.
//   ?              Whatever the row's binder says. With an argument of unknown type the binder is
//                  not asked, and the result is unknown.
namespace aragonite {

// A set of TypeKinds.
using KindSet = uint32_t;

constexpr KindSet KindBit(TypeKind kind) { return KindSet{1} << static_cast<unsigned>(kind); }
constexpr KindSet KindRange(TypeKind first, TypeKind last) {
  return (KindBit(last) << 1) - KindBit(first);
}
constexpr KindSet kIntegralKinds = KindRange(TypeKind::kTinyInt, TypeKind::kBigInt);
constexpr KindSet kNumericKinds = KindRange(TypeKind::kTinyInt, TypeKind::kDecimal);
constexpr KindSet kIntervalKinds =
    KindRange(TypeKind::kYearMonthInterval, TypeKind::kDayTimeInterval);
constexpr KindSet kEveryTypeKind = KindRange(TypeKind::kNull, TypeKind::kUnknown);

// A part of a signature's text.
struct TextRange {
  uint8_t offset = 0;
  uint8_t size = 0;
};

// One type in a signature. The patterns between its angle brackets follow it.
struct TypePattern {
  static constexpr int kVariables = 3;
  static constexpr int kMaxCasts = 4;

  // The kinds that fit as they are.
  KindSet kinds = 0;
  // The kinds that other arguments are cast to, in the order they are tried; a byte each.
  uint32_t casts = 0;
  // What a NULL is cast to; in a result, the kind itself.
  TypeKind kind = TypeKind::kNull;
  // The alternative that has angle brackets, or kNull.
  TypeKind container = TypeKind::kNull;
  // The index after its last descendant.
  uint8_t end = 0;
  // These two count from 1; 0 is none.
  uint8_t variable = 0;
  uint8_t argument = 0;
  uint8_t precision = 0;
  uint8_t scale = 0;
  bool orderable = false;
  bool nullable = true;
  // Of a parameter or a field.
  TextRange name;
};

struct Parameter {
  enum class Presence : uint8_t { kRequired, kOptional, kDefault, kNullDefault, kVariadic };

  uint8_t pattern = 0;
  Presence presence = Presence::kRequired;
  bool constant = false;
  bool exact = false;
  TextRange default_text;
};

class Signature {
 public:
  static constexpr size_t kMaxParameters = 8;
  static constexpr size_t kMaxPatterns = 12;

  constexpr Signature(const char* text);  // NOLINT(google-explicit-constructor)

  [[nodiscard]] constexpr std::string_view text() const { return text_; }
  [[nodiscard]] constexpr std::string_view text(TextRange range) const {
    return {text_ + range.offset, range.size};
  }

  [[nodiscard]] constexpr size_t parameter_count() const { return parameter_count_; }
  [[nodiscard]] constexpr size_t required_count() const { return required_count_; }
  [[nodiscard]] constexpr bool is_variadic() const { return variadic_; }
  [[nodiscard]] constexpr bool TakesCount(size_t arguments) const {
    return arguments >= required_count_ && (arguments <= parameter_count_ || variadic_);
  }

  // The parameter that takes the argument at `index`.
  [[nodiscard]] constexpr const Parameter& parameter(size_t index) const {
    return parameters_[index < parameter_count_ ? index : parameter_count_ - 1];
  }
  // Empty if it has none.
  [[nodiscard]] constexpr std::string_view parameter_name(size_t index) const {
    return text(pattern(parameter(index).pattern).name);
  }
  [[nodiscard]] constexpr const TypePattern& pattern(size_t index) const {
    return patterns_[index];
  }

  // Whether the result is `?`. Otherwise result() is the index of its pattern.
  [[nodiscard]] constexpr bool result_is_open() const { return result_ == pattern_count_; }
  [[nodiscard]] constexpr size_t result() const { return result_; }

  [[nodiscard]] constexpr bool has_variables() const { return variables_ != 0; }
  // Whether arguments of the right kinds need no further check and no default.
  [[nodiscard]] constexpr bool is_plain() const { return plain_; }

 private:
  friend class SignatureReader;

  const char* text_;
  uint8_t parameter_count_ = 0;
  uint8_t required_count_ = 0;
  uint8_t pattern_count_ = 0;
  uint8_t result_ = 0;
  // A bit for each variable in the parameters.
  uint8_t variables_ = 0;
  bool variadic_ = false;
  bool plain_ = true;
  Parameter parameters_[kMaxParameters] = {};
  TypePattern patterns_[kMaxPatterns] = {};
};

}  // namespace aragonite

#include "functions/signature_reader.h"  // IWYU pragma: export

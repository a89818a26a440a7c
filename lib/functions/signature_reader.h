#pragma once

// The end of signature.h, which describes the grammar. Include that file instead.

#include "base/ascii.h"
#include "functions/signature.h"

namespace aragonite {

// Not constexpr, and not defined: to reach it stops the compiler, which then shows the reason.
void BadSignature(const char* reason);

// It uses plain pointers and a switch on hashes, which the compilers evaluate far faster than
// std::string_view.
class SignatureReader {
 public:
  explicit constexpr SignatureReader(Signature& signature)
      : out_(signature), next_(signature.text_) {}

  constexpr void Read() {
    Expect('(');
    if (!Accept(')')) {
      ReadParameter();
      while (Accept(',')) ReadParameter();
      Expect(')');
    }
    Expect('-');
    Expect('>');
    in_result_ = true;
    out_.result_ = out_.pattern_count_;
    if (!Accept('?')) ReadType({});
    if (*next_ != '\0') BadSignature("text after the result");
    if (next_ - out_.text_ > UINT8_MAX) BadSignature("the text is too long");
  }

 private:
  using Presence = Parameter::Presence;

  // What a word for a type stands for.
  struct Meaning {
    TypeKind kind;
    KindSet kinds = KindBit(kind);
    bool is_cast_target = true;
  };

  static constexpr bool IsWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }
  static constexpr uint64_t Hash(const char* word) {
    uint64_t hash = 0;
    while (IsWordCharacter(*word)) hash = hash * 131 + static_cast<uint64_t>(*word++);
    return hash;
  }
  static constexpr Meaning MeaningOf(uint64_t word);

  constexpr void SkipBlanks() {
    while (*next_ == ' ') ++next_;
  }
  constexpr bool Accept(char c) {
    if (*next_ != c) return false;
    ++next_;
    SkipBlanks();
    return true;
  }
  constexpr void Expect(char c) {
    if (!Accept(c)) BadSignature("punctuation is missing");
  }
  [[nodiscard]] constexpr TextRange RangeFrom(const char* begin) const {
    return {static_cast<uint8_t>(begin - out_.text_), static_cast<uint8_t>(next_ - begin)};
  }

  constexpr uint64_t ReadWord() {
    const uint64_t word = Hash(next_);
    while (IsWordCharacter(*next_)) ++next_;
    SkipBlanks();
    return word;
  }
  constexpr bool AcceptWord(const char* word) {
    if (*next_ != *word || Hash(next_) != Hash(word)) return false;
    ReadWord();
    return true;
  }
  constexpr uint8_t ReadNumber() {
    if (!IsAsciiDigit(*next_)) BadSignature("a number is missing");
    int number = 0;
    while (IsAsciiDigit(*next_)) number = number * 10 + (*next_++ - '0');
    return static_cast<uint8_t>(number);
  }
  // `name:`, if it is there.
  constexpr TextRange ReadName() {
    const char* begin = next_;
    while (IsWordCharacter(*next_)) ++next_;
    const TextRange name = RangeFrom(begin);
    if (Accept(':')) return name;
    next_ = begin;
    return {};
  }

  constexpr void ReadParameter() {
    if (out_.variadic_) BadSignature("only the last parameter may be variadic");
    if (out_.parameter_count_ == Signature::kMaxParameters) BadSignature("too many parameters");
    Parameter& parameter = out_.parameters_[out_.parameter_count_++];
    const TextRange name = ReadName();
    parameter.constant = AcceptWord("const");
    parameter.exact = AcceptWord("exact");
    parameter.pattern = out_.pattern_count_;
    ReadType(name);
    if (parameter.constant) out_.plain_ = false;
    if (Accept('?')) {
      parameter.presence = Presence::kOptional;
      has_optional_ = true;
    } else if (Accept('=')) {
      ReadDefault(parameter);
    } else if (Accept('.')) {
      Expect('.');
      Expect('.');
      parameter.presence = Presence::kVariadic;
      out_.variadic_ = true;
    } else if (++out_.required_count_ != out_.parameter_count_) {
      BadSignature("a required parameter follows an optional one");
    }
  }

  constexpr void ReadDefault(Parameter& parameter) {
    if (has_optional_) BadSignature("a default follows a parameter that may be missing");
    out_.plain_ = false;
    parameter.presence = AcceptWord("null") ? Presence::kNullDefault : Presence::kDefault;
    if (parameter.presence == Presence::kNullDefault) return;
    const TypeKind kind = out_.patterns_[parameter.pattern].kind;
    const bool quoted = kind == TypeKind::kString || kind == TypeKind::kBinary;
    if (quoted && *next_++ != '\'') BadSignature("the default needs quotes");
    const char* begin = next_;
    if (quoted) {
      while (*next_ != '\'') ++next_;
    } else if (kind == TypeKind::kBoolean) {
      if (!AcceptWord("true") && !AcceptWord("false")) BadSignature("the default is no boolean");
    } else if (DataType(kind).is_numeric()) {
      Accept('-');
      ReadNumber();
      if (!DataType(kind).is_integral() && Accept('.')) ReadNumber();
    } else {
      BadSignature("only null can be the default of this type");
    }
    parameter.default_text = RangeFrom(begin);
    if (quoted) Expect('\'');
  }

  constexpr void ReadType(TextRange name) {
    if (out_.pattern_count_ == Signature::kMaxPatterns) BadSignature("too many types");
    TypePattern& pattern = out_.patterns_[out_.pattern_count_++];
    pattern.name = name;
    if (in_result_ && Accept('$')) {
      pattern.argument = ReadNumber();
      if (pattern.argument == 0 || pattern.argument > out_.required_count_) {
        BadSignature("no such required argument");
      }
    } else if (AcceptVariable(pattern)) {
      pattern.kinds = kEveryTypeKind;
    } else {
      ReadAlternative(pattern);
      while (!in_result_ && Accept('|')) ReadAlternative(pattern);
      if (!in_result_) AcceptVariable(pattern);
    }
    pattern.nullable = !(in_result_ && Accept('!'));
    pattern.end = out_.pattern_count_;
  }

  constexpr bool AcceptVariable(TypePattern& pattern) {
    if (*next_ != 'T' && *next_ != 'K' && *next_ != 'V') return false;
    pattern.variable = *next_ == 'T' ? 1 : 2 + static_cast<int>(*next_ == 'V');
    Accept(*next_);
    const int bit = 1 << pattern.variable;
    if (in_result_ && (out_.variables_ & bit) == 0) BadSignature("no parameter has the variable");
    out_.variables_ |= bit;
    out_.plain_ = false;
    return true;
  }

  constexpr void ReadAlternative(TypePattern& pattern) {
    if (AcceptWord("orderable")) {
      if (in_result_) BadSignature("a result cannot be a family");
      pattern.kinds = kEveryTypeKind;
      pattern.orderable = true;
      out_.plain_ = false;
      return;
    }
    const Meaning meaning = MeaningOf(ReadWord());
    if (pattern.kinds == 0) pattern.kind = meaning.kind;
    pattern.kinds |= meaning.kinds | KindBit(TypeKind::kUnknown);
    if (meaning.is_cast_target) AddCast(pattern, meaning.kind);
    if (Accept('<')) ReadChildren(pattern, meaning.kind);
    if (in_result_) FinishResult(pattern, meaning);
  }

  static constexpr void AddCast(TypePattern& pattern, TypeKind kind) {
    for (int shift = 0; shift < 8 * TypePattern::kMaxCasts; shift += 8) {
      if ((pattern.casts >> shift) == 0) {
        pattern.casts |= static_cast<uint32_t>(kind) << shift;
        return;
      }
    }
  }

  constexpr void ReadChildren(TypePattern& pattern, TypeKind kind) {
    if (pattern.container != TypeKind::kNull) BadSignature("two alternatives have brackets");
    pattern.container = kind;
    if (kind == TypeKind::kArray) {
      ReadType({});
    } else if (kind == TypeKind::kMap) {
      ReadType({});
      Expect(',');
      ReadType({});
    } else if (kind == TypeKind::kStruct && in_result_) {
      ReadField();
      while (Accept(',')) ReadField();
    } else {
      BadSignature("this type takes no brackets");
    }
    Expect('>');
    if (!in_result_) out_.plain_ = false;
  }

  constexpr void ReadField() {
    const TextRange name = ReadName();
    if (name.size == 0) BadSignature("a field needs a name");
    ReadType(name);
  }

  constexpr void FinishResult(TypePattern& pattern, Meaning meaning) {
    if (meaning.kinds != KindBit(meaning.kind) && meaning.kind != TypeKind::kString) {
      BadSignature("a result cannot be a family");
    }
    if (DataType(meaning.kind).is_nested() && pattern.container == TypeKind::kNull) {
      BadSignature("a nested result needs brackets");
    }
    if (meaning.kind == TypeKind::kDecimal) {
      Expect('(');
      pattern.precision = ReadNumber();
      Expect(',');
      pattern.scale = ReadNumber();
      Expect(')');
    }
  }

  Signature& out_;
  const char* next_;
  bool in_result_ = false;
  bool has_optional_ = false;
};

constexpr SignatureReader::Meaning SignatureReader::MeaningOf(uint64_t word) {
  using enum TypeKind;
  // clang-format off
  switch (word) {
    case Hash("boolean"): return {kBoolean};
    case Hash("tinyint"): return {kTinyInt};
    case Hash("smallint"): return {kSmallInt};
    case Hash("int"): return {kInt};
    case Hash("bigint"): return {kBigInt};
    case Hash("float"): return {kFloat};
    case Hash("double"): return {kDouble};
    case Hash("decimal"): return {kDecimal};
    case Hash("string"): return {kString, KindRange(kString, kVarchar)};
    case Hash("binary"): return {kBinary};
    case Hash("date"): return {kDate};
    case Hash("time"): return {kTime};
    case Hash("timestamp"): return {kTimestamp};
    case Hash("timestamp_ntz"): return {kTimestampNtz};
    case Hash("year_month"): return {kYearMonthInterval};
    case Hash("day_time"): return {kDayTimeInterval};
    case Hash("calendar_interval"): return {kCalendarInterval};
    case Hash("variant"): return {kVariant};
    case Hash("array"): return {kArray, KindBit(kArray), false};
    case Hash("map"): return {kMap, KindBit(kMap), false};
    case Hash("struct"): return {kStruct, KindBit(kStruct), false};
    case Hash("null"): return {kNull, KindBit(kNull), false};
    case Hash("numeric"): return {kDouble, kNumericKinds};
    case Hash("integral"): return {kInt, kIntegralKinds, false};
    case Hash("any_timestamp"): return {kTimestamp, KindRange(kTimestamp, kTimestampNtz)};
    case Hash("interval"): return {kDayTimeInterval, kIntervalKinds, false};
    case Hash("any"): return {kNull, kEveryTypeKind, false};
    default: BadSignature("no such type"); return {kNull};
  }
  // clang-format on
}

constexpr Signature::Signature(const char* text) : text_(text) { SignatureReader(*this).Read(); }

}  // namespace aragonite

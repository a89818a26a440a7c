#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

namespace aragonite {

__extension__ using Int128 = __int128;

struct CalendarInterval {
  int32_t months;
  int32_t days;
  int64_t microseconds;
};

// A SQL value, read by the DataType that goes with it:
//   boolean                        Bool
//   integers                       Int
//   date                           Int: days since 1970-01-01
//   time, timestamps               Int: microseconds since midnight, since 1970-01-01 00:00
//   year-month, day-time interval  Int: months, microseconds
//   float, double                  Double
//   decimal                        Decimal: unscaled
//   strings, binary                Bytes
//   array, struct                  List
//   map                            List: key, value, key, value...
// It does not own its bytes or elements.
class Value {
 public:
  enum class Tag : uint8_t { kNull, kBool, kInt, kDouble, kDecimal, kBytes, kInterval, kList };

  // NULL.
  constexpr Value() = default;

  static Value Bool(bool value) { return {Tag::kBool, {.integer = value ? 1 : 0}}; }
  static Value Int(int64_t value) { return {Tag::kInt, {.integer = value}}; }
  static Value Double(double value) { return {Tag::kDouble, {.real = value}}; }
  static Value Decimal(Int128 unscaled) {
    return {Tag::kDecimal,
            {.wide = {static_cast<uint64_t>(unscaled), static_cast<int64_t>(unscaled >> 64)}}};
  }
  static Value Bytes(std::string_view bytes) {
    return {Tag::kBytes, {.range = {bytes.data(), bytes.size()}}};
  }
  static Value Interval(CalendarInterval value) { return {Tag::kInterval, {.interval = value}}; }
  static Value List(std::span<const Value> items) {
    return {Tag::kList, {.range = {items.data(), items.size()}}};
  }

  [[nodiscard]] Tag tag() const { return tag_; }
  [[nodiscard]] bool is_null() const { return tag_ == Tag::kNull; }

  [[nodiscard]] bool as_bool() const { return Get(Tag::kBool).integer != 0; }
  [[nodiscard]] int64_t as_int() const { return Get(Tag::kInt).integer; }
  [[nodiscard]] double as_double() const { return Get(Tag::kDouble).real; }
  [[nodiscard]] Int128 as_decimal() const {
    return (Int128{Get(Tag::kDecimal).wide.high} << 64) | payload_.wide.low;
  }
  [[nodiscard]] std::string_view as_bytes() const {
    return {static_cast<const char*>(Get(Tag::kBytes).range.data), payload_.range.size};
  }
  [[nodiscard]] CalendarInterval as_interval() const { return Get(Tag::kInterval).interval; }
  [[nodiscard]] std::span<const Value> as_list() const {
    return {static_cast<const Value*>(Get(Tag::kList).range.data), payload_.range.size};
  }

  // Identity, not SQL's equality: NULL is NULL, and 0.0 is not -0.0.
  bool operator==(const Value& other) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  struct Wide {
    uint64_t low;
    int64_t high;
  };
  struct Range {
    const void* data;
    size_t size;
  };
  union Payload {
    int64_t integer;
    double real;
    Wide wide;
    Range range;
    CalendarInterval interval;
  };

  Value(Tag tag, Payload payload) : payload_(payload), tag_(tag) {}

  [[nodiscard]] const Payload& Get([[maybe_unused]] Tag tag) const {
    assert(tag_ == tag);
    return payload_;
  }

  Payload payload_ = {0};
  Tag tag_ = Tag::kNull;
};

}  // namespace aragonite

#include "types/value_order.h"

#include <cmath>

#include "base/stack_guard.h"

namespace aragonite {
namespace {

template <typename T>
int Compare(T a, T b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

// Only equality has a meaning here; the order serves to group equal intervals.
int CompareIntervals(CalendarInterval a, CalendarInterval b) {
  if (a.months != b.months) return Compare(a.months, b.months);
  if (a.days != b.days) return Compare(a.days, b.days);
  return Compare(a.microseconds, b.microseconds);
}

int CompareLists(std::span<const Value> a, std::span<const Value> b) {
  CheckStack();
  for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (const int order = CompareValues(a[i], b[i]); order != 0) return order;
  }
  return Compare(a.size(), b.size());
}

}  // namespace

int CompareValues(const Value& a, const Value& b) {
  if (a.tag() != b.tag()) return Compare(a.tag(), b.tag());
  switch (a.tag()) {
    case Value::Tag::kNull:
      break;
    case Value::Tag::kBool:
      return Compare(a.as_bool(), b.as_bool());
    case Value::Tag::kInt:
      return Compare(a.as_int(), b.as_int());
    case Value::Tag::kDouble:
      if (std::isnan(a.as_double()) || std::isnan(b.as_double())) {
        return Compare(std::isnan(a.as_double()), std::isnan(b.as_double()));
      }
      return Compare(a.as_double(), b.as_double());
    case Value::Tag::kDecimal:
      return Compare(a.as_decimal(), b.as_decimal());
    case Value::Tag::kBytes:
      return Compare(a.as_bytes().compare(b.as_bytes()), 0);
    case Value::Tag::kInterval:
      return CompareIntervals(a.as_interval(), b.as_interval());
    case Value::Tag::kList:
      return CompareLists(a.as_list(), b.as_list());
  }
  return 0;
}

}  // namespace aragonite

#include <gtest/gtest.h>

#include <bit>
#include <chrono>
#include <cmath>
#include <random>

#include "types/datetime.h"
#include "types/decimal.h"
#include "types/floating.h"

namespace aragonite {
namespace {

constexpr int kRounds = 2000;

class PropertyTest : public testing::Test {
 protected:
  uint64_t Bits() { return random_(); }
  int Between(int low, int high) { return low + static_cast<int>(Bits() % (high - low + 1)); }

  // Nines and zeros are frequent, to provoke carries and ties.
  Decimal RandomDecimal(int max_digits) {
    Int128 unscaled = 0;
    for (int i = Between(1, max_digits); i > 0; --i) {
      unscaled = unscaled * 10 + ("0001234556789999"[Between(0, 15)] - '0');
    }
    return {Between(0, 1) == 0 ? unscaled : -unscaled, Between(0, max_digits)};
  }

  DataType RandomType(int max_digits) {
    const int precision = Between(1, max_digits);
    return DataType::Decimal(precision, Between(0, precision));
  }

 private:
  std::mt19937_64 random_{20240131};
};

// The quotient in `type`, rounded half up, by native arithmetic.
std::optional<Int128> Fraction(Int128 dividend, Int128 divisor, DataType type) {
  const Int128 halves = 2 * dividend * PowerOfTen(type.scale()) / divisor;
  const Int128 rounded = halves / 2 + halves % 2;
  return FitsPrecision(rounded, type.precision()) ? std::optional(rounded) : std::nullopt;
}

TEST_F(PropertyTest, SmallDecimalsAgreeWithNativeArithmetic) {
  for (int i = 0; i < kRounds; ++i) {
    const Decimal a = RandomDecimal(9);
    const Decimal b = RandomDecimal(9);
    const DataType type = RandomType(16);
    SCOPED_TRACE(FormatDecimal(a) + " " + FormatDecimal(b) + " " + FormatType(type));
    const Int128 x = a.unscaled * PowerOfTen(b.scale);
    const Int128 y = b.unscaled * PowerOfTen(a.scale);
    const Int128 unit = PowerOfTen(a.scale + b.scale);
    ASSERT_TRUE(AddDecimals(a, b, type) == Fraction(x + y, unit, type));
    ASSERT_TRUE(SubtractDecimals(a, b, type) == Fraction(x - y, unit, type));
    ASSERT_TRUE(MultiplyDecimals(a, b, type) == Fraction(a.unscaled * b.unscaled, unit, type));
    ASSERT_EQ(CompareDecimals(a, b) < 0, x < y);
    if (y == 0) continue;
    ASSERT_TRUE(DivideDecimals(a, b, type) == Fraction(x, y, type));
    ASSERT_TRUE(RemainderOfDecimals(a, b, type) == Fraction(x % y, unit, type));
  }
}

// Long multiplication, a digit at a time.
std::string ProductText(Decimal a, Decimal b) {
  const std::string x = FormatDecimal({a.unscaled < 0 ? -a.unscaled : a.unscaled, 0});
  const std::string y = FormatDecimal({b.unscaled < 0 ? -b.unscaled : b.unscaled, 0});
  std::string digits(x.size() + y.size(), '0');
  for (size_t i = x.size(); i-- > 0;) {
    int carry = 0;
    for (size_t j = y.size(); j-- > 0; carry /= 10) {
      carry += (x[i] - '0') * (y[j] - '0') + (digits[i + j + 1] - '0');
      digits[i + j + 1] = static_cast<char>('0' + carry % 10);
    }
    digits[i] = static_cast<char>('0' + carry);
  }
  const std::string sign = (a.unscaled < 0) != (b.unscaled < 0) ? "-" : "";
  return sign + digits + "e-" + std::to_string(a.scale + b.scale);
}

std::optional<Int128> Read(const std::string& text, DataType type, Rounding rounding) {
  const std::optional<DecimalText> number = DecimalText::Parse(text);
  return number ? number->To(type, rounding) : std::nullopt;
}

TEST_F(PropertyTest, WideProductsAgreeWithLongMultiplication) {
  for (int i = 0; i < kRounds; ++i) {
    const Decimal a = RandomDecimal(38);
    const Decimal b = RandomDecimal(38);
    const DataType type = DataType::Decimal(38, Between(0, 38));
    const std::string product = ProductText(a, b);
    ASSERT_TRUE(MultiplyDecimals(a, b, type) == Read(product, type, Rounding::kHalfUp)) << product;
  }
}

TEST_F(PropertyTest, WideQuotientsBracketTheDividend) {
  int checked = 0;
  for (int i = 0; i < kRounds; ++i) {
    const Decimal a = RandomDecimal(38);
    const Decimal b = RandomDecimal(38);
    if (b.unscaled <= 0) continue;
    const int scale = Between(0, 37);
    const auto quotient = DivideDecimals(a, b, DataType::Decimal(37, scale), Rounding::kFloor);
    if (!quotient) continue;
    const DataType type = DataType::Decimal(38, a.scale);
    const auto low = Read(ProductText({*quotient, scale}, b), type, Rounding::kCeiling);
    const auto high = Read(ProductText({*quotient + 1, scale}, b), type, Rounding::kCeiling);
    if (!low || !high) continue;
    ASSERT_TRUE(*low <= a.unscaled && a.unscaled < *high)
        << FormatDecimal(a) << " / " << FormatDecimal(b);
    ++checked;
  }
  EXPECT_GT(checked, kRounds / 10);
}

TEST_F(PropertyTest, RescalingAgreesWithRoundingTheText) {
  for (int i = 0; i < kRounds; ++i) {
    const Decimal value = RandomDecimal(i % 2 == 0 ? 38 : 4);
    const DataType type = RandomType(i % 2 == 0 ? 38 : 4);
    const auto rounding = static_cast<Rounding>(Between(0, static_cast<int>(Rounding::kDown)));
    const std::string text = FormatDecimal(value);
    const std::optional<Int128> expected = Read(text, type, rounding);
    ASSERT_TRUE(RescaleDecimal(value, type, rounding) == expected) << text;
    ASSERT_TRUE(value.scale <= type.scale() ||
                RoundDecimal(value, type.scale(), rounding, type) == expected)
        << text;
  }
}

TEST_F(PropertyTest, PrintedFloatsReadBack) {
  for (int i = 0; i < kRounds; ++i) {
    const auto wide =
        i % 2 == 0 ? std::bit_cast<double>(Bits()) : static_cast<double>(Bits() >> Between(0, 63));
    if (std::isnan(wide)) continue;
    ASSERT_EQ(ParseDouble(FormatDouble(wide)), wide);
    const auto narrow = static_cast<float>(wide);
    ASSERT_EQ(ParseFloat(FormatFloat(narrow)), narrow);
  }
}

TEST_F(PropertyTest, CalendarAgreesWithTheStandardLibrary) {
  namespace chrono = std::chrono;
  for (int i = 0; i < kRounds; ++i) {
    const int days = Between(-5'000'000, 5'000'000);
    const chrono::sys_days point{chrono::days(days)};
    const chrono::year_month_day date(point);
    const CivilDate civil = {static_cast<int>(date.year()),
                             static_cast<int>(static_cast<unsigned>(date.month())),
                             static_cast<int>(static_cast<unsigned>(date.day()))};
    ASSERT_EQ(CivilFromDays(days), civil);
    ASSERT_EQ(DaysFromCivil(civil), days);
    ASSERT_EQ(DayOfWeek(days) + 1U, chrono::weekday(point).iso_encoding());

    const int months = Between(-5000, 5000);
    chrono::year_month_day later = date + chrono::months(months);
    if (!later.ok()) later = later.year() / later.month() / chrono::last;
    ASSERT_EQ(AddMonthsToDate(days, months), chrono::sys_days(later).time_since_epoch().count());
  }
}

TEST_F(PropertyTest, PrintedDatesAndTimestampsReadBack) {
  for (int i = 0; i < kRounds; ++i) {
    const auto days = static_cast<int32_t>(Bits());
    ASSERT_EQ(ParseDate(FormatDate(days)), days);
    const auto local = static_cast<int64_t>(Bits()) >> Between(0, 16);
    ASSERT_EQ(ParseLocalTimestamp(FormatLocalTimestamp(local)), local);
    ASSERT_EQ(ParseTime(FormatTime(TimeOfLocal(local))), TimeOfLocal(local));
  }
}

}  // namespace
}  // namespace aragonite

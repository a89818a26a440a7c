#include "dialect/settings.h"

#include <gtest/gtest.h>

#include "base/failure.h"

namespace aragonite {
namespace {

// The class of the error, or nothing.
std::string Refusal(Settings& settings, std::string_view key, std::string_view value) {
  try {
    ApplySetting(settings, key, value);
    return "";
  } catch (const Failure& failure) {
    return failure.diagnostic.error_class;
  }
}

TEST(Settings, TakeEffect) {
  Settings settings{Dialect::Of(DialectId::kSpark)};
  EXPECT_TRUE(ApplySetting(settings, "spark.sql.ansi.enabled", " FALSE "));
  EXPECT_EQ(settings.dialect.coercion, CoercionPolicy::kLenient);
  EXPECT_EQ(settings.dialect.functions, kSparkLenientFunctions);
  ApplySetting(settings, "spark.sql.caseSensitive", "true");
  EXPECT_EQ(settings.dialect.name_case(), NameCase::kSensitive);
  ApplySetting(settings, "spark.sql.timestampType", "timestamp_ntz");
  EXPECT_FALSE(settings.dialect.Has(Feature::kTimestampIsLocal));
  ApplySetting(settings, "spark.sql.session.timeZone", "+01:00");
  EXPECT_EQ(settings.zone.ToLocal(0), 3'600'000'000);
  for (const auto& [text, bytes] :
       {std::pair{"-1", -1}, {"7b", 7}, {"2k", 2048}, {"3MB", 3 << 20}}) {
    ApplySetting(settings, "spark.sql.autoBroadcastJoinThreshold", text);
    EXPECT_EQ(settings.broadcast_threshold_bytes, bytes);
  }
}

TEST(Settings, WithoutAnEffectAreRecordedInOrder) {
  Settings settings{Dialect::Of(DialectId::kFlink)};
  EXPECT_FALSE(ApplySetting(settings, "z", "1"));
  EXPECT_FALSE(ApplySetting(settings, "spark.sql.ansi.enabled", "true"));
  EXPECT_FALSE(ApplySetting(settings, "z", "2"));
  EXPECT_EQ(settings.dialect.coercion, CoercionPolicy::kFlink);
  EXPECT_EQ(settings.assigned,
            (decltype(settings.assigned){{"spark.sql.ansi.enabled", "true"}, {"z", "2"}}));
}

TEST(Settings, RefuseABadValueAndChangeNothing) {
  Settings settings{Dialect::Of(DialectId::kSpark)};
  EXPECT_EQ(Refusal(settings, "spark.sql.ansi.enabled", "1"), "INVALID_CONF_VALUE.TYPE_MISMATCH");
  EXPECT_EQ(Refusal(settings, "spark.sql.session.timeZone", "Mars"),
            "INVALID_CONF_VALUE.TIME_ZONE");
  EXPECT_EQ(Refusal(settings, "spark.sql.shuffle.partitions", "0"),
            "INVALID_CONF_VALUE.REQUIREMENT");
  for (const char* size : {"", "MB", "1x", "1.5g", "9999999p"}) {
    EXPECT_EQ(Refusal(settings, "spark.sql.autoBroadcastJoinThreshold", size),
              "INVALID_CONF_VALUE.TYPE_MISMATCH");
  }
  EXPECT_EQ(settings.shuffle_partitions, 200U);
  EXPECT_TRUE(settings.assigned.empty());
}

TEST(Settings, OnlyLowerALimit) {
  Settings settings{Dialect::Of(DialectId::kSpark)};
  EXPECT_EQ(Refusal(settings, "aragonite.limits.max_nesting", "10"), "");
  EXPECT_EQ(Refusal(settings, "aragonite.limits.max_nesting", "11"),
            "INVALID_CONF_VALUE.REQUIREMENT");
  EXPECT_EQ(settings.limits.max_nesting, 10U);
}

}  // namespace
}  // namespace aragonite

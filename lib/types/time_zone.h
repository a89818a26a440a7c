#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace aragonite {

// A time zone, cheap to copy. It keeps Abseil's header out of the files that only pass one on.
class TimeZone {
 public:
  // UTC.
  TimeZone() = default;

  // A region ("Europe/Paris") or an offset ("+08:00", "UTC-3"), as Java reads them.
  static std::optional<TimeZone> Find(std::string_view name);

  [[nodiscard]] std::string name() const;

  // Between an instant and the zone's wall clock, both in microseconds since 1970-01-01 00:00. A
  // skipped time moves forward by the gap; a repeated one takes the earlier instant.
  [[nodiscard]] int64_t ToLocal(int64_t instant) const;
  [[nodiscard]] int64_t ToInstant(int64_t local) const;

  // As ToInstant, from a date and a time of day; nothing if the instant is out of range.
  [[nodiscard]] std::optional<int64_t> MakeInstant(int64_t days, int64_t time) const;

  // How many microseconds the wall clock is ahead of UTC.
  [[nodiscard]] int64_t OffsetAt(int64_t instant) const;

 private:
  struct Region;

  const Region* region_ = nullptr;
  int32_t offset_seconds_ = 0;
};

}  // namespace aragonite

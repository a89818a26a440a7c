#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "aragonite/types/data_type.h"

namespace aragonite {

// The type that FormatType spells as `name`. Only the last field of a nested type may have a comma.
inline DataType TypeNamed(Arena& arena, std::string_view name) {
  if (const size_t open = name.find('<'); open != std::string_view::npos) {
    const std::string_view inner = name.substr(open + 1, name.size() - open - 2);
    if (name.starts_with("array")) return DataType::Array(arena, TypeNamed(arena, inner));
    const size_t split = inner.find_first_of(",:");
    const std::string_view first = arena.Copy(inner.substr(0, split));
    const DataType last = TypeNamed(arena, inner.substr(split + 1));
    if (name.starts_with("map")) return DataType::Map(arena, TypeNamed(arena, first), last);
    const Field field = {Name(first), last};
    return DataType::Struct(arena, {&field, 1});
  }
  if (const size_t open = name.find('('); open != std::string_view::npos) {
    const int size = std::stoi(std::string(name.substr(open + 1)));
    if (name.starts_with("char")) return DataType::Char(size);
    if (name.starts_with("varchar")) return DataType::Varchar(size);
    if (name.starts_with("time")) return DataType::Temporal(TypeKind::kTime, size);
    return DataType::Decimal(size, std::stoi(std::string(name.substr(name.find(',') + 1))));
  }
  std::vector<DataType> candidates;
  for (int kind = 0; kind <= static_cast<int>(TypeKind::kVariant); ++kind) {
    candidates.emplace_back(static_cast<TypeKind>(kind));
  }
  for (int end = 0; end <= static_cast<int>(IntervalField::kSecond); ++end) {
    for (int start = 0; start <= end; ++start) {
      candidates.push_back(
          DataType::Interval(static_cast<IntervalField>(start), static_cast<IntervalField>(end)));
    }
  }
  for (const DataType type : candidates) {
    if (FormatType(type) == name) return type;
  }
  throw std::invalid_argument("no type " + std::string(name));
}

}  // namespace aragonite

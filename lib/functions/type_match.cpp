#include "functions/type_match.h"

#include "types/coercion.h"
#include "types/decimal.h"

namespace aragonite {
namespace {

constexpr DataType kDefaultDecimal = DataType::Decimal(38, 18);

// The type of `kind` that an argument of type `from` is cast to.
DataType TargetType(Arena& arena, TypeKind kind, DataType from) {
  switch (kind) {
    case TypeKind::kDecimal:
      return from.is_numeric() ? DecimalTypeOf(from) : kDefaultDecimal;
    case TypeKind::kArray:
      return DataType::Array(arena, TypeKind::kNull);
    case TypeKind::kMap:
      return DataType::Map(arena, TypeKind::kNull, TypeKind::kNull);
    case TypeKind::kStruct:
      return DataType::Struct(arena, {});
    default:
      return kind;
  }
}

std::optional<DataType> MatchKind(const CallBinding& call, const TypePattern& pattern,
                                  DataType type, Casts casts) {
  if ((pattern.kinds & KindBit(type.kind())) != 0) return type;
  if (casts == Casts::kNone) return std::nullopt;
  if (type.Is(TypeKind::kNull)) return TargetType(call.arena(), pattern.kind, type);
  if (casts == Casts::kOfNull) return std::nullopt;
  for (uint32_t rest = pattern.casts; rest != 0; rest >>= 8) {
    const DataType target = TargetType(call.arena(), static_cast<TypeKind>(rest & 0xFF), type);
    if (CanCastImplicitly(type, target, call.dialect().coercion)) return target;
  }
  return std::nullopt;
}

}  // namespace

std::optional<DataType> MatchPattern(const CallBinding& call, const Signature& signature,
                                     size_t index, DataType type, Casts casts) {
  const TypePattern& pattern = signature.pattern(index);
  const std::optional<DataType> outer = MatchKind(call, pattern, type, casts);
  if (!outer || !outer->is_nested() || !outer->Is(pattern.container)) return outer;

  const std::span<const Field> fields = outer->fields();
  const auto first = MatchPattern(call, signature, index + 1, fields[0].type, casts);
  if (!first) return std::nullopt;
  if (outer->Is(TypeKind::kArray)) {
    if (*first == fields[0].type) return outer;
    return DataType::Array(call.arena(), *first);
  }
  const size_t value_index = signature.pattern(index + 1).end;
  const auto second = MatchPattern(call, signature, value_index, fields[1].type, casts);
  if (!second) return std::nullopt;
  if (*first == fields[0].type && *second == fields[1].type) return outer;
  return DataType::Map(call.arena(), *first, *second);
}

std::optional<DataType> MatchArgument(const CallBinding& call, const Signature& signature,
                                      size_t argument) {
  const Parameter& parameter = signature.parameter(argument);
  return MatchPattern(call, signature, parameter.pattern, call.type(argument),
                      parameter.exact ? Casts::kOfNull : Casts::kAll);
}

}  // namespace aragonite

#pragma once

#include <span>
#include <string_view>

#include "base/arena_map.h"
#include "validator/validator.h"

// Parameter markers: ? and :name.
namespace aragonite {

// What is supplied for markers.
struct ParameterArgument {
  // May be empty.
  std::string_view name;
  const RexNode* value;
};

// What the placeholders of a statement stand for.
struct ParameterMarkers {
  explicit ParameterMarkers(Arena& arena) : values(arena), defaults(arena) {}

  // By SqlParameter.
  ArenaMap<const SqlNode*, const RexNode*> values;
  // By the identifiers DEFAULT of SET VARIABLE; null for one that is misplaced.
  ArenaMap<const SqlNode*, const RexNode*> defaults;
};

// Made at the first call.
ParameterMarkers& MarkersOf(Validator& cx);

// In the order in which they are written. Refuses a statement that has both kinds.
std::span<const SqlParameter* const> FindMarkers(Arena& arena, const SqlNode& statement);

// Gives each :name the argument of that name, and each ? the argument at its position. A marker
// that is left without one is refused when it is resolved.
void BindMarkers(Validator& cx, const SqlNode& statement,
                 std::span<const ParameterArgument> arguments);

// The argument at `position`, whose value comes when the statement is run.
const RexNode* OpenParameter(RexBuilder& rex, size_t position, DataType type);
// The position of an OpenParameter; nothing for any other node.
std::optional<size_t> PositionOfOpenParameter(const RexNode* node);

// For a statement that has failed: a marker without a value comes before any other fault.
void RefuseUnboundMarkers(Validator& cx, const SqlNode& statement);

const RexNode* ResolveParameter(Validator& cx, const SqlParameter& marker);

}  // namespace aragonite

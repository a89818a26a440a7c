#include "rex/rex_walk.h"
#include "rules/operator_rules.h"

namespace aragonite {

// The generator runs once for each left row either way. An outer one pads where a left join does,
// provided that no condition rejects a generated row.
const RelNode* JoinToGenerate(const RelJoin& join, RuleContext& cx) {
  const auto* generate = join.right()->TryAs<RelGenerate>();
  if (generate == nullptr || !join.is_lateral()) return nullptr;
  const auto* source = generate->input()->TryAs<RelValues>();
  if (source == nullptr || source->row_count() != 1 || !source->columns().empty()) return nullptr;
  const bool unconditional = IsLiteral(join.condition(), true);
  const bool pads = join.join_kind() == JoinKind::kLeft && unconditional;
  if (!pads && join.join_kind() != JoinKind::kInner) return nullptr;
  Generator generator = generate->generator();
  generator.outer |= pads;
  const RelNode* rows =
      cx.rel.Generate(join.left(), generator, generate->arguments(), generate->columns());
  return unconditional ? rows : cx.rel.Filter(rows, join.condition());
}

}  // namespace aragonite

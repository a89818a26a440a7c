// `*` and `t.*`.

#include "base/failure.h"
#include "validator/expression.h"
#include "validator/names.h"

namespace aragonite {

std::span<const StarColumn> ExpandStar(Validator& cx, const Scope& scope, const SqlStar& star) {
  if (!star.excluded().empty()) FailNotImplemented(star.span(), "* EXCEPT");
  const SqlIdentifier* qualifier = star.qualifier();
  const Name table = qualifier == nullptr ? Name() : Name(qualifier->name());

  ArenaVector<StarColumn> columns(cx.arena);
  for (const Binding& binding : scope.bindings) {
    if (qualifier != nullptr && !binding.qualifier.Matches(qualifier->parts(), table, cx.name_case))
      continue;
    const std::span<const Field> fields = binding.source->fields;
    for (uint32_t i = 0; i < fields.size(); ++i) {
      if (qualifier == nullptr && binding.Hides(i)) continue;
      columns.push_back({fields[i].name, UseBoundColumn(cx, scope, *binding.source, i)});
    }
  }
  if (qualifier == nullptr || !columns.empty()) return columns.span();

  for (const Binding& binding : scope.bindings) {
    FindFields(cx.arena, *binding.source, table, cx.name_case,
               [&](uint32_t) { FailNotImplemented(star.span(), "expanding a struct"); });
  }
  Fail("CANNOT_RESOLVE_STAR_EXPAND", star.span(), "nothing in FROM is called ",
       Quoted(JoinParts(qualifier->parts())));
}

}  // namespace aragonite

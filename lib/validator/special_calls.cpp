// Calls that have a syntax of their own.

#include "validator/call.h"
#include "validator/expression.h"

namespace aragonite {

const RexNode* ResolveTrim(Validator& cx, const Scope& scope, const SqlTrim& trim) {
  constexpr std::string_view kFunctions[] = {"trim", "ltrim", "rtrim"};
  const std::string_view name = kFunctions[static_cast<size_t>(trim.side())];
  const RexNode* source = ResolveExpression(cx, scope, trim.source());
  if (trim.characters() == nullptr) return MakeCall(cx, name, trim.span(), {source});
  return MakeCall(cx, name, trim.span(),
                  {ResolveExpression(cx, scope, *trim.characters()), source});
}

const RexNode* FindBareFunction(Validator& cx, const SqlIdentifier& name) {
  constexpr std::string_view kNames[] = {"current_date", "current_timestamp", "current_time",
                                         "current_user", "session_user",      "user"};
  if (name.parts().size() != 1) return nullptr;
  const Name wanted(name.name());
  for (const std::string_view function : kNames) {
    if (wanted.Matches(Name(function), NameCase::kInsensitive) &&
        !FindOverloads(wanted, cx.dialect.functions).empty()) {
      return MakeCall(cx, function, name.span(), RexList());
    }
  }
  return nullptr;
}

}  // namespace aragonite

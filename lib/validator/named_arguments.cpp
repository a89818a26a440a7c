#include "validator/named_arguments.h"

#include <algorithm>
#include <vector>

#include "base/failure.h"
#include "base/suggestions.h"

namespace aragonite {
namespace {

size_t PositionOf(const Validator& cx, std::string_view routine, SourceSpan span,
                  std::string_view name, std::span<const ParameterName> parameters) {
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (Name(parameters[i].name).Matches(Name(name), cx.name_case)) return i;
  }
  std::vector<std::string_view> known;
  for (const ParameterName& parameter : parameters) known.push_back(parameter.name);
  FailWithHint("UNRECOGNIZED_PARAMETER_NAME", span,
               Concat(Quoted(routine), " has no parameter ", Quoted(name)),
               DidYouMean(name, known));
}

}  // namespace

std::span<const SqlNode* const> MatchNamedArguments(const Validator& cx, std::string_view routine,
                                                    SourceSpan span, SqlListView<SqlNode> arguments,
                                                    std::span<const ParameterName> parameters) {
  const std::span<const SqlNode* const> written = arguments.nodes();
  const auto is_named = [](const SqlNode* node) { return node->Is<SqlNamedArgument>(); };
  const auto first_named = std::find_if(written.begin(), written.end(), is_named);
  if (!std::all_of(first_named, written.end(), is_named)) {
    Fail("UNEXPECTED_POSITIONAL_ARGUMENT", span, "in the call of ", Quoted(routine),
         ", an argument without a name follows one with a name");
  }
  const auto positional = static_cast<size_t>(first_named - written.begin());
  const std::span<const SqlNode*> matched =
      cx.arena.NewArray<const SqlNode*>(std::max(positional, parameters.size()));
  std::copy(written.begin(), first_named, matched.begin());

  for (const SqlNode* node : written.subspan(positional)) {
    const auto& argument = node->As<SqlNamedArgument>();
    const std::string_view name = argument.name().name();
    const size_t position = PositionOf(cx, routine, span, name, parameters);
    if (matched[position] != nullptr) {
      Fail(position < positional
               ? "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.BOTH_POSITIONAL_AND_NAMED"
               : "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE",
           span, Quoted(routine), " is given two values for ", Quoted(name));
    }
    matched[position] = &argument.value();
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (matched[i] != nullptr || !parameters[i].required) continue;
    Fail("REQUIRED_PARAMETER_NOT_FOUND", span, Quoted(routine), " needs a value for ",
         Quoted(parameters[i].name));
  }
  return matched;
}

}  // namespace aragonite

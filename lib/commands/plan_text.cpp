#include "commands/plan_text.h"

#include "base/concat.h"

namespace aragonite {
namespace {

std::string_view HeadingOf(Stage stage) {
  if (stage == Stage::kParse) return "Parsed Logical";
  if (stage == Stage::kValidate) return "Analyzed Logical";
  return stage == Stage::kOptimize ? "Optimized Logical" : "Physical";
}

}  // namespace

void AppendPlanSection(std::string& text, Stage stage, const Outline& plan,
                       std::span<const OutputColumn> outputs) {
  Append(text, text.empty() ? "" : "\n", "== ", HeadingOf(stage), " Plan ==\n");
  if (stage == Stage::kValidate && !outputs.empty()) {
    std::string schema;
    Separator comma(", ");
    for (const OutputColumn& output : outputs) {
      Append(schema, comma(), output.name, ": ", FormatType(output.column->type()));
    }
    Append(text, EscapeControlCharacters(schema), '\n');
  }
  text += FormatOutline(plan);
}

}  // namespace aragonite

// Where the parser's fast mode accepts a text, its full mode gives the same tree; and a statement
// that is printed parses to the tree it was printed from.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "aragonite/ast/sql_builder.h"
#include "base/failure.h"
#include "parser/parse.h"
#include "test/fuzz/harness.h"

namespace aragonite::fuzz {
namespace {

struct OpenNode : SqlNode {
  using SqlNode::attributes;
};

bool AreEqualButForChildren(const SqlNode& a, const SqlNode& b) {
  constexpr auto kAttributes = &OpenNode::attributes;
  if (a.kind() != b.kind() || a.span() != b.span() || (a.*kAttributes)() != (b.*kAttributes)() ||
      a.children().size() != b.children().size()) {
    return false;
  }
  if (const auto* literal = a.TryAs<SqlLiteral>()) {
    return literal->text() == b.As<SqlLiteral>().text();
  }
  const auto* name = a.TryAs<SqlIdentifier>();
  return name == nullptr ||
         std::equal(
             name->parts().begin(), name->parts().end(), b.As<SqlIdentifier>().parts().begin(),
             [](SqlNamePart x, SqlNamePart y) { return x.text == y.text && x.quoted == y.quoted; });
}

bool AreEqual(const SqlNode* left, const SqlNode* right) {
  std::vector<std::pair<const SqlNode*, const SqlNode*>> pending = {{left, right}};
  while (!pending.empty()) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (a == nullptr && b == nullptr) continue;
    if (a == nullptr || b == nullptr || !AreEqualButForChildren(*a, *b)) return false;
    for (size_t i = 0; i < a->children().size(); ++i) {
      pending.emplace_back(a->children()[i], b->children()[i]);
    }
  }
  return true;
}

void CheckModesAgree(std::string_view sql, const Dialect& dialect) {
  const Limits limits;
  Arena arena;
  SqlBuilder builder(arena);
  const SqlNode* fast = nullptr;
  try {
    ParseOptions options{.dialect = dialect, .limits = limits, .mode = ParseMode::kFastOnly};
    fast = Parse(builder, sql, options).root;
    if (fast == nullptr) return;
    options.mode = ParseMode::kFullOnly;
    if (!AreEqual(fast, Parse(builder, sql, options).root)) {
      ReportFinding(sql, "the two modes give different trees");
    }
  } catch (const Failure& failure) {
    if (fast != nullptr && failure.diagnostic.error_class != "LIMIT_EXCEEDED") {
      ReportFinding(sql, "only the full mode refuses it: ", failure.diagnostic.message);
    }
  }
}

void CheckPrintThenParse(std::string_view sql, const Session& session) {
  absl::StatusOr<Statement> statement = session.Parse(sql);
  if (!Accepted(sql, statement.status())) return;
  const absl::StatusOr<std::string> printed = statement->FormatSql();
  const absl::StatusOr<std::string> tree = statement->FormatSyntaxTree();
  if (!Accepted(sql, printed.status()) || !Accepted(sql, tree.status())) return;

  absl::StatusOr<Statement> again = session.Parse(*printed);
  const absl::StatusOr<std::string> tree_again =
      again.ok() ? again->FormatSyntaxTree() : again.status();
  if (tree_again.ok()) {
    if (*tree_again != *tree) ReportFinding(sql, "it prints as another statement:\n", *printed);
    return;
  }
  // Printing may add parentheses, and so pass a limit.
  const Diagnostic refusal = DiagnosticOf(tree_again.status());
  if (refusal.error_class != "LIMIT_EXCEEDED") {
    ReportFinding(sql, "it prints as\n", *printed, "\nwhich is refused: ", refusal.message);
  }
}

void Fuzz(std::string_view script) {
  const DialectId id = DialectOf(script);
  const Dialect dialect = Dialect::Of(id);
  const Session session({.dialect = id});
  // Whole, too: only then does the text end where its buffer does, for ASan to see a read past it.
  CheckModesAgree(script, dialect);
  for (auto part = session.NextStatement(script); part;
       part = session.NextStatement(script, *part)) {
    CheckModesAgree(part->text, dialect);
    CheckPrintThenParse(part->text, session);
  }
}

}  // namespace
}  // namespace aragonite::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  aragonite::fuzz::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

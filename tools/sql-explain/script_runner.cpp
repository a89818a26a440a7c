#include "tools/sql-explain/script_runner.h"

#include <utility>

#include "tools/sql-explain/diagnostic_text.h"
#include "tools/sql-explain/json_messages.h"
#include "tools/sql-explain/output.h"
#include "tools/sql-explain/report.h"

namespace aragonite::tool {
namespace {

// Returns whether the statement was accepted.
bool PrintDiagnostics(const Report& report, const SourceFile& file, const ScriptPart& part,
                      bool strict = false) {
  for (const Diagnostic& warning : report.warnings) {
    PrintError(FormatDiagnostic(strict ? "error" : "warning", warning, file, part));
  }
  if (report.error) PrintError(FormatDiagnostic("error", *report.error, file, part));
  return !report.error && (!strict || report.warnings.empty());
}

// Adds the plans of the stages that succeeded.
void DescribePlans(StatementRun& run, Stage last) {
  Statement* statement = run.statement();
  if (statement == nullptr || !statement->has_plan()) return;
  for (const Stage stage : {Stage::kParse, Stage::kConvert, Stage::kOptimize, Stage::kPlan}) {
    if (stage > last) return;
    absl::StatusOr<Outline> outline = statement->Describe(stage);
    if (!run.Check(outline.status())) return;
    run.report().plans.emplace_back(stage, *std::move(outline));
  }
}

// A line for each row, with tabs between its cells. A row of one cell, such as a plan, keeps its
// own line breaks.
std::string FormatRows(const Report& report) {
  std::string text;
  for (const auto& row : report.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      std::string_view cell = row[i] ? std::string_view(*row[i]) : "NULL";
      for (size_t end = 0; row.size() == 1 && (end = cell.find('\n')) < cell.size();
           cell.remove_prefix(end + 1)) {
        text.append(EscapeControlCharacters(cell.substr(0, end))).append("\n");
      }
      text.append(i > 0 ? "\t" : "").append(EscapeControlCharacters(cell));
    }
    if (!text.ends_with('\n')) text += '\n';
  }
  return text;
}

// Empty if the format has nothing to show of the statement.
absl::StatusOr<std::string> FormatStatement(Statement& statement, const Report& report,
                                            const Options& options) {
  if (options.format == Format::kAst) return statement.FormatSyntaxTree();
  if (options.format == Format::kSql) {
    absl::StatusOr<std::string> sql = statement.FormatSql();
    if (sql.ok()) sql->erase(sql->find_last_not_of('\n') + 1).append(";");
    return sql;
  }
  if (!statement.has_plan()) {
    return options.format == Format::kText && !statement.changes_settings() ? FormatRows(report)
                                                                            : "";
  }
  if (options.format == Format::kScopes) return statement.FormatScopes();
  return statement.Explain(options.until);
}

class ScriptPrinter {
 public:
  ScriptPrinter(const Options& options, bool name_statements)
      : options_(options), name_statements_(name_statements) {}

  Report PrintJson(StatementRun run, const SourceFile& file, const ScriptPart& part) {
    DescribePlans(run, options_.until);
    Report report = std::move(run).Finish();
    Print(std::exchange(is_first_, false) ? "\n" : ",\n");
    Print(FormatStatementJson(file.name, part, report));
    return report;
  }

  Report PrintText(StatementRun run, const SourceFile& file, const ScriptPart& part) {
    if (run.report().error) return std::move(run).Finish();
    const absl::StatusOr<std::string> text =
        FormatStatement(*run.statement(), run.report(), options_);
    if (run.Check(text.status()) && !text->empty()) {
      if (!std::exchange(is_first_, false)) Print("\n");
      if (name_statements_) Print("-- " + FormatPlace(file, part.location) + '\n');
      PrintVerbatim(*text);
      if (!text->ends_with('\n')) Print("\n");
    }
    return std::move(run).Finish();
  }

 private:
  const Options& options_;
  bool name_statements_;
  bool is_first_ = true;
};

// Even a check of syntax needs them: they may change how the rest of the script is read.
void ApplySettings(StatementRun& run, Session& session) {
  Statement* statement = run.statement();
  if (statement != nullptr && statement->changes_settings()) run.Check(session.Apply(*statement));
}

bool HasSeveralStatements(std::span<const SourceFile> files, const Session& session) {
  if (files.size() != 1) return true;
  const std::optional<ScriptPart> first = session.NextStatement(files[0].text);
  return first && session.NextStatement(files[0].text, *first);
}

}  // namespace

bool LoadCatalog(const SourceFile& file, Session& session) {
  Options options;
  options.until = Stage::kValidate;
  return CheckScripts({&file, 1}, options, session);
}

bool CheckScripts(std::span<const SourceFile> files, const Options& options, Session& session) {
  bool accepted = true;
  for (const SourceFile& file : files) {
    for (auto part = session.NextStatement(file.text); part;
         part = session.NextStatement(file.text, *part)) {
      StatementRun run(session, *part, options.until);
      if (options.until == Stage::kParse) ApplySettings(run, session);
      if (!PrintDiagnostics(std::move(run).Finish(), file, *part, options.strict)) accepted = false;
    }
  }
  return accepted;
}

bool ExplainScripts(std::span<const SourceFile> files, const Options& options, Session& session) {
  const bool is_json = options.format == Format::kJson;
  ScriptPrinter printer(options,
                        options.format != Format::kSql && HasSeveralStatements(files, session));
  bool accepted = true;
  if (is_json) Print(R"({"version":1,"statements":[)");
  for (const SourceFile& file : files) {
    for (auto part = session.NextStatement(file.text); part;
         part = session.NextStatement(file.text, *part)) {
      StatementRun run(session, *part, options.until);
      if (options.until == Stage::kParse) ApplySettings(run, session);
      const Report report = is_json ? printer.PrintJson(std::move(run), file, *part)
                                    : printer.PrintText(std::move(run), file, *part);
      if (!PrintDiagnostics(report, file, *part)) accepted = false;
    }
  }
  if (is_json) Print("\n]}\n");
  return accepted;
}

}  // namespace aragonite::tool

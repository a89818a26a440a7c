#include "benchmarks/workload.h"

#include <algorithm>
#include <filesystem>

#include "aragonite/ast/sql_builder.h"
#include "base/failure.h"
#include "parser/parse.h"
#include "tools/sql-explain/diagnostic_text.h"
#include "tools/sql-explain/exit_status.h"
#include "tools/sql-explain/output.h"
#include "tools/sql-explain/report.h"
#include "tools/sql-explain/script_runner.h"
#include "tools/sql-explain/statistics_file.h"

namespace aragonite::benchmarks {
namespace {

namespace fs = std::filesystem;

bool NeedsFullMode(std::string_view sql, DialectId id) {
  const Dialect dialect = Dialect::Of(id);
  const Limits limits;
  Arena arena;
  SqlBuilder builder(arena);
  try {
    return Parse(builder, sql, {.dialect = dialect, .limits = limits}).used_full_mode;
  } catch (const Failure&) {
    // It relies on a setting of the schema's, which this dialect lacks.
    return true;
  }
}

std::vector<fs::path> ListQueryFiles(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".sql") paths.push_back(entry.path());
  }
  if (paths.empty()) throw tool::FatalError{"there is no .sql file in " + folder.string()};
  std::sort(paths.begin(), paths.end());
  return paths;
}

void AddQueries(const fs::path& path, DialectId dialect, Workload& workload) {
  const tool::SourceFile file = tool::ReadSourceFile(path);
  Session& session = workload.session;
  for (auto part = session.NextStatement(file.text); part;
       part = session.NextStatement(file.text, *part)) {
    tool::StatementRun run(session, *part, Stage::kPlan);
    if (run.report().error) {
      tool::PrintError(tool::FormatDiagnostic("error", *run.report().error, file, *part));
      workload.has_refusals = true;
    } else if (!run.statement()->is_command()) {
      workload.queries.push_back({.name = path.stem(),
                                  .sql = std::string(part->text),
                                  .needs_full_mode = NeedsFullMode(part->text, dialect)});
    }
  }
}

}  // namespace

Workload LoadWorkload(const std::string& folder, DialectId dialect) {
  const fs::path root = folder;
  const std::vector<fs::path> query_files = ListQueryFiles(root / "queries");
  Workload workload{.name = fs::canonical(root).filename(),
                    .session = Session({.dialect = dialect})};
  if (fs::exists(root / "stats.json")) {
    tool::LoadStatistics(tool::ReadSourceFile(root / "stats.json"), workload.session);
  }
  std::vector<fs::path> catalogs = {root / "schema.sql"};
  if (fs::exists(root / "keys.sql")) catalogs.push_back(root / "keys.sql");
  for (const fs::path& path : catalogs) {
    if (!tool::LoadCatalog(tool::ReadSourceFile(path), workload.session)) {
      workload.has_refusals = true;
    }
  }
  for (const fs::path& path : query_files) AddQueries(path, dialect, workload);
  return workload;
}

}  // namespace aragonite::benchmarks

#pragma once

#include "aragonite/session/session.h"
#include "tools/sql-explain/source_file.h"

namespace aragonite::tool {

// Gives the session the statistics of a JSON file, whose format is in docs/tool.md. Throws
// FatalError, naming the field at fault.
void LoadStatistics(const SourceFile& file, Session& session);

}  // namespace aragonite::tool

#pragma once

#include "absl/status/status.h"
#include "aragonite/base/diagnostic.h"

namespace aragonite {

// The diagnostic that a failed status of this library carries. Any other failed status gives an
// INTERNAL_ERROR with its message.
Diagnostic DiagnosticOf(const absl::Status& status);

}  // namespace aragonite

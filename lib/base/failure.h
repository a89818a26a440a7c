#pragma once

#include <string>
#include <string_view>

#include "aragonite/base/diagnostic.h"
#include "base/concat.h"

namespace aragonite {

// The one private exception. It unwinds to the public call, which sets the diagnostic's stage and
// location and returns it. Never throw it to speculate.
struct Failure {
  Diagnostic diagnostic;
};

// The part of `error_class` before its first dot must be listed in error_classes.def. An empty
// span at offset 0 stands for "no better place than the statement".
Diagnostic MakeDiagnostic(std::string_view error_class, SourceSpan span, std::string message,
                          std::string hint = "");

[[noreturn]] void FailWithHint(std::string_view error_class, SourceSpan span, std::string message,
                               std::string hint);

// Refuses the statement. A message starts in lower case, has no full stop and puts names in
// backquotes: Fail("TABLE_OR_VIEW_NOT_FOUND", span, "there is no table ", Quoted(name)).
template <typename... Pieces>
[[noreturn]] void Fail(std::string_view error_class, SourceSpan span, const Pieces&... message) {
  FailWithHint(error_class, span, Concat(message...), "");
}

// Refuses valid SQL that the library cannot handle: "<what> is not implemented".
[[noreturn]] void FailNotImplemented(SourceSpan span, std::string_view what);

// `limit` is the name of a field of Limits.
[[noreturn]] void FailLimit(SourceSpan span, std::string_view limit, uint64_t value);

// A fault of the library's own.
[[noreturn]] void FailInternal(std::string_view what);

// A name for a message: in backquotes, and cut short if it is very long.
std::string Quoted(std::string_view name);

}  // namespace aragonite

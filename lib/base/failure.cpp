#include "base/failure.h"

#include <utility>

#include "base/utf8.h"

namespace aragonite {
namespace {

struct ErrorFamily {
  std::string_view name;
  std::string_view sqlstate;
};

constexpr ErrorFamily kFamilies[] = {
#define ERROR_CLASS(name, sqlstate) {#name, sqlstate},
#include "base/error_classes.def"
#undef ERROR_CLASS
};

std::string_view SqlStateOf(std::string_view error_class) {
  const std::string_view name = error_class.substr(0, error_class.find('.'));
  for (const ErrorFamily& family : kFamilies) {
    if (family.name == name) return family.sqlstate;
  }
  return "42000";
}

}  // namespace

Diagnostic MakeDiagnostic(std::string_view error_class, SourceSpan span, std::string message,
                          std::string hint) {
  Diagnostic diagnostic;
  diagnostic.error_class = error_class;
  diagnostic.sqlstate = SqlStateOf(error_class);
  diagnostic.message = std::move(message);
  diagnostic.hint = std::move(hint);
  diagnostic.span = span;
  return diagnostic;
}

void FailWithHint(std::string_view error_class, SourceSpan span, std::string message,
                  std::string hint) {
  throw Failure{MakeDiagnostic(error_class, span, std::move(message), std::move(hint))};
}

void FailNotImplemented(SourceSpan span, std::string_view what) {
  Fail("NOT_IMPLEMENTED", span, what, " is not implemented");
}

void FailLimit(SourceSpan span, std::string_view limit, uint64_t value) {
  Fail("LIMIT_EXCEEDED", span, "the statement is past the limit ", limit, " = ", value);
}

void FailInternal(std::string_view what) { Fail("INTERNAL_ERROR", {}, what); }

std::string Quoted(std::string_view name) {
  constexpr size_t kMaxCharacters = 200;
  const std::string_view shown = name.substr(0, SkipCharacters(name, kMaxCharacters));
  return Concat("`", shown, shown.size() < name.size() ? "...`" : "`");
}

}  // namespace aragonite

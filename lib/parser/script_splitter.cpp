#include "parser/script_splitter.h"

#include "parser/byte_scan.h"
#include "parser/lexical_rules.h"

namespace aragonite {
namespace {

bool StartsWith(const char* at, const char* end, char first, char second) {
  return end - at >= 2 && at[0] == first && at[1] == second;
}

// Past the blank or the closed comment at `at`, if there is one.
const char* SkipTrivium(const char* at, const char* end, const Dialect& dialect) {
  if (IsBlank(*at)) return at + 1;
  if (StartsWith(at, end, '-', '-')) return SkipLineComment(at, end, dialect);
  if (StartsWith(at, end, '/', '*') && !StartsHint(at, end, dialect)) {
    const char* after = SkipBlockComment(at, end, dialect);
    return after == nullptr ? at : after;
  }
  if (static_cast<unsigned char>(*at) >= 0x80) {
    const WideCharacter wide = ScanWideCharacter(at, end);
    if (wide.kind == WideClass::kBlank) return wide.end;
  }
  return at;
}

// Past the token at `at`, or past a part of it if the rest cannot hide a semicolon.
const char* SkipToken(const char* at, const char* end, const Dialect& dialect) {
  if (StartsRawString(at, end, dialect)) return ScanQuoted(at + 1, end, true, dialect).end;
  if (*at == '\'' || *at == '"' || *at == '`') return ScanQuoted(at, end, false, dialect).end;
  if (StartsWith(at, end, '/', '*')) return StartsHint(at, end, dialect) ? at + 3 : end;
  if (StartsWith(at, end, '*', '/') && dialect.Has(Feature::kHintEndAnywhere)) return at + 2;
  if (!IsWordByte(*at)) return at + 1;
  while (at != end && IsWordByte(*at)) ++at;
  return at;
}

}  // namespace

std::optional<StatementRange> FindNextStatement(std::string_view script, size_t offset,
                                                const Dialect& dialect) {
  if (offset >= script.size()) return std::nullopt;
  const char* const end = script.data() + script.size();
  const char* at = script.data() + offset;
  const char* first_token = nullptr;
  while (at != end && (*at != ';' || first_token == nullptr)) {
    const char* after = *at == ';' ? at + 1 : SkipTrivium(at, end, dialect);
    if (after == at) {
      if (first_token == nullptr) first_token = at;
      after = SkipToken(at, end, dialect);
    }
    at = after;
  }
  if (first_token == nullptr) return std::nullopt;
  return StatementRange{static_cast<size_t>(first_token - script.data()),
                        static_cast<size_t>(at - script.data())};
}

}  // namespace aragonite

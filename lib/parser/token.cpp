#include "parser/token.h"

namespace aragonite {

static_assert(static_cast<size_t>(Tok::kWord) == kKeywordCount);

std::string_view Describe(Tok kind) {
  static constexpr std::string_view kDescriptions[] = {
#define TOKEN(name, description) description,
#include "parser/tokens.def"
  };
  if (IsKeyword(kind)) return Spelling(static_cast<Keyword>(kind));
  return kDescriptions[static_cast<size_t>(kind) - kKeywordCount];
}

}  // namespace aragonite

#include "parser/phrases.h"

#include <algorithm>

namespace aragonite {

bool AcceptPhrase(Parser& p, std::string_view keywords) {
  size_t count = 0;
  for (size_t begin = 0; begin < keywords.size(); ++count) {
    const size_t end = std::min(keywords.find(' ', begin), keywords.size());
    const auto kind = static_cast<Tok>(FindKeyword(keywords.substr(begin, end - begin)));
    assert(IsKeyword(kind));
    if (p.Peek(count) != kind) {
      p.NoteExpectedAt(p.mark() + count, kind);
      return false;
    }
    begin = end + 1;
  }
  for (; count > 0; --count) p.Advance();
  return true;
}

}  // namespace aragonite

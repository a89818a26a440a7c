#include "base/concat.h"

namespace aragonite {

void AppendPieces(std::string& out, std::initializer_list<TextPiece> pieces) {
  for (const TextPiece& piece : pieces) out += piece.text();
}

}  // namespace aragonite

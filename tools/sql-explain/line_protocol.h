#pragma once

#include <string>
#include <string_view>

#include "aragonite/session/session.h"

namespace aragonite::tool {

// The server of --jsonl; see docs/protocol.md.
class LineProtocol {
 public:
  // A reset returns to `start_up`.
  explicit LineProtocol(const Session& start_up) : start_up_(start_up), session_(start_up) {}

  // The reply to any line, without a line end.
  std::string Answer(std::string_view line);

  // Answers standard input to its end. Throws FatalError.
  void Serve();

 private:
  Session start_up_;
  Session session_;
};

}  // namespace aragonite::tool

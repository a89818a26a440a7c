#pragma once

#include <string>

namespace aragonite::tool {

struct SourceFile {
  // What messages call it.
  std::string name;
  // With no byte-order mark and with LF line ends. It is UTF-8 unless the file is malformed.
  std::string text;
};

// Undoes what editors do to a text: byte-order marks, UTF-16, UTF-32, CRLF and CR. Throws
// FatalError.
SourceFile DecodeSourceFile(std::string name, std::string bytes);

// The one place that reads files; "-" is standard input. Throws FatalError.
SourceFile ReadSourceFile(const std::string& path);

}  // namespace aragonite::tool

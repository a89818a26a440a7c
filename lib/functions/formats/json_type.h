#pragma once

#include <optional>
#include <string_view>

#include "functions/call_binding.h"

namespace aragonite {

// Reads a type in the JSON form that Spark gives to schemas:
//   {"type": "struct", "fields": [{"name": "a", "type": "long", "nullable": true}]}
// Gives nothing for text that is no JSON object, and throws Failure for an object that is no type.
// What the text says of NULLs is not read.
std::optional<DataType> ReadJsonType(const CallBinding& call, std::string_view text);

}  // namespace aragonite

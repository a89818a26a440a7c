#include <algorithm>
#include <string>

#include "base/arena_vector.h"
#include "base/failure.h"
#include "functions/formats/format_arguments.h"
#include "functions/formats/inference.h"

namespace aragonite {
namespace {

using enum TypeKind;

// Takes a field, without its quotes, and leaves `rest` at the separator after it.
std::string TakeField(std::string_view& rest, std::string_view separator) {
  const bool quoted = rest.starts_with('"');
  const size_t end = std::min(quoted ? rest.find('"', 1) : rest.find(separator), rest.size());
  const std::string_view field = quoted ? rest.substr(1, end - 1) : rest.substr(0, end);
  rest.remove_prefix(std::min(quoted ? end + 1 : end, rest.size()));
  if ((quoted && field.ends_with('\\')) || !(rest.empty() || rest.starts_with(separator))) {
    FailNotImplemented({}, "inferring a schema from CSV with a quote inside a field");
  }
  return std::string(field);
}

DataType InferField(const std::string& field) {
  if (field == "Inf" || field == "-Inf") return kDouble;
  const DataType type = InferFromText(field);
  if (type.Is(kBigInt)) {
    const int64_t number = std::stoll(field);
    return number >= INT32_MIN && number <= INT32_MAX ? kInt : kBigInt;
  }
  const std::optional<DataType> decimal = InferDecimal(field);
  if (decimal && decimal->scale() == 0) return *decimal;
  return type.Is(kNull) ? kString : type;
}

}  // namespace

Value SchemaOfCsv(const KernelCall& call) {
  const FormatOptions options(call);
  options.AllowOnly("delimiter header inferSchema mode sep timeZone");
  const std::string_view separator = options.Text("sep", options.Text("delimiter", ","));
  std::string_view rest = call.arguments[0].as_bytes();
  if (separator.empty() || separator.find('\\') != std::string_view::npos || rest.empty() ||
      rest.find_first_of("\r\n") != std::string_view::npos) {
    FailNotImplemented({}, "inferring a schema from anything but one plainly separated line");
  }
  ArenaVector<Field> fields(call.arena);
  while (true) {
    const Name name(call.arena.Copy(Concat("_c", fields.size())));
    fields.push_back({name, InferField(TakeField(rest, separator))});
    if (rest.empty()) return SchemaText(call.arena, DataType::Struct(call.arena, fields.span()));
    rest.remove_prefix(separator.size());
  }
}

}  // namespace aragonite

#include "functions/formats/json_type.h"

#include "base/arena_vector.h"
#include "base/failure.h"
#include "base/stack_guard.h"
#include "functions/formats/json_text.h"

namespace aragonite {
namespace {

const JsonValue& MemberOf(const CallBinding& call, const JsonValue& object, std::string_view key) {
  const JsonValue* member = object.Find(key);
  if (member == nullptr) {
    Fail("PARSE_SYNTAX_ERROR", call.span(), "a type in the JSON schema lacks ", Quoted(key));
  }
  return *member;
}

DataType TypeOf(const CallBinding& call, const JsonValue& json) {
  CheckStack();
  if (json.kind == JsonValue::Kind::kString) {
    return json.text == "timestamp" ? TypeKind::kTimestamp : call.ParseType(json.text);
  }
  const auto part = [&](std::string_view key) { return TypeOf(call, MemberOf(call, json, key)); };
  const std::string_view kind = MemberOf(call, json, "type").text;
  if (kind == "array") return DataType::Array(call.arena(), part("elementType"));
  if (kind == "map") {
    const DataType key = part("keyType");
    return DataType::Map(call.arena(), key, part("valueType"));
  }
  if (kind != "struct") {
    Fail("PARSE_SYNTAX_ERROR", call.span(), "the JSON schema has the unknown type ", Quoted(kind));
  }
  ArenaVector<Field> fields(call.arena());
  for (const JsonValue* field : MemberOf(call, json, "fields").items) {
    fields.push_back(
        {Name(MemberOf(call, *field, "name").text), TypeOf(call, MemberOf(call, *field, "type"))});
  }
  return DataType::Struct(call.arena(), fields.span());
}

}  // namespace

std::optional<DataType> ReadJsonType(const CallBinding& call, std::string_view text) {
  if (text.find('{') == std::string_view::npos) return std::nullopt;
  const JsonValue* json = ReadJson(call.arena(), text, {.single_quotes = false});
  if (json == nullptr || json->kind != JsonValue::Kind::kObject) return std::nullopt;
  return TypeOf(call, *json);
}

}  // namespace aragonite

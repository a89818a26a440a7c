#include "ast/node_fields.h"

#include <iterator>

#include "aragonite/ast/sql_nodes.h"

namespace aragonite {
namespace {

#define SQL_CHOICE(Enum, OPTIONS)                                  \
  [[maybe_unused]] std::string_view NameOf##Enum(uint8_t option) { \
    static constexpr std::string_view kNames[] = {OPTIONS};        \
    return kNames[option];                                         \
  }
#define OPTION(Name, spelling) #Name,
#include "aragonite/ast/nodes/all.def"

// A row with no name ends each table, since a node may have no fields.
#define SQL_NODE(Name, FIELDS)                                 \
  struct FieldsOf##Name : sql_layout::Name {                   \
    static constexpr FieldInfo kRows[] = {FIELDS FieldInfo{}}; \
  };
#define CHILD(Type, name) {#name, FieldShape::kNode, name##_at % sql_layout::kBit},
#define OPTIONAL(Type, name) CHILD(Type, name)
#define LIST(Type, name) {#name, FieldShape::kList, name##_at % sql_layout::kBit},
#define FLAG(name) {#name, FieldShape::kFlag, name##_at / sql_layout::kBit},
#define CHOICE(Enum, name) {#name, FieldShape::kChoice, name##_at / sql_layout::kBit, NameOf##Enum},
#include "aragonite/ast/nodes/all.def"

struct KindInfo {
  std::string_view name;
  std::span<const FieldInfo> fields = {};
};

constexpr KindInfo kKinds[] = {
    {"List"},
    {"Identifier"},
    {"Literal"},
#define SQL_NODE(Name, FIELDS) \
  {#Name, {FieldsOf##Name::kRows, std::size(FieldsOf##Name::kRows) - 1}},
#include "aragonite/ast/nodes/all.def"
};

}  // namespace

#define SQL_CHOICE(Enum, OPTIONS)                               \
  std::string_view Spelling(Enum option) {                      \
    static constexpr std::string_view kSpellings[] = {OPTIONS}; \
    return kSpellings[static_cast<size_t>(option)];             \
  }
#define OPTION(Name, spelling) spelling,
#include "aragonite/ast/nodes/all.def"

std::string_view KindName(SqlKind kind) { return kKinds[static_cast<size_t>(kind)].name; }

std::span<const FieldInfo> FieldsOf(SqlKind kind) {
  return kKinds[static_cast<size_t>(kind)].fields;
}

}  // namespace aragonite

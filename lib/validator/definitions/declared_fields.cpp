#include "validator/definitions/declared_fields.h"

#include "base/arena_map.h"
#include "base/stack_guard.h"

namespace aragonite {
namespace {

using Declarations = ArenaMap<const RexColumn*, const Field*>;

void FindDeclarations(const Namespace* source, Declarations& found) {
  if (source == nullptr) return;
  CheckStack(source->span);
  switch (source->kind) {
    case NamespaceKind::kTable:
    case NamespaceKind::kView:
      for (size_t i = 0; i < source->columns.size(); ++i) {
        if (source->columns[i] != nullptr) found.Insert(source->columns[i], &source->fields[i]);
      }
      return;
    case NamespaceKind::kSelect:
      FindDeclarations(source->As<SelectNamespace>().from, found);
      for (const Definition& alias : source->As<SelectNamespace>().definitions) {
        const auto* column = alias.value->TryAs<RexColumn>();
        const Field* const* declared = column != nullptr ? found.Find(column) : nullptr;
        const Field* field = declared != nullptr ? *declared : nullptr;
        if (field != nullptr) found.Insert(alias.column, field);
      }
      return;
    case NamespaceKind::kJoin:
      FindDeclarations(source->As<JoinNamespace>().left, found);
      return FindDeclarations(source->As<JoinNamespace>().right, found);
    case NamespaceKind::kWith:
      return FindDeclarations(source->As<WithNamespace>().body, found);
    case NamespaceKind::kRenamed:
      return FindDeclarations(source->As<RenamedNamespace>().input, found);
    default:
      return;
  }
}

}  // namespace

std::span<const Field> DeclaredFields(Arena& arena, const Namespace& query) {
  Declarations declarations(arena);
  FindDeclarations(&query, declarations);
  const std::span<Field> fields = arena.Copy(query.fields);
  for (size_t i = 0; i < fields.size(); ++i) {
    if (query.columns[i] == nullptr) continue;
    if (const Field* const* declared = declarations.Find(query.columns[i])) {
      fields[i].type = (*declared)->type;
      fields[i].comment = (*declared)->comment;
    }
  }
  return fields;
}

}  // namespace aragonite

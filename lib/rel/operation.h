#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <vector>

#include "aragonite/base/outline.h"
#include "aragonite/base/source_span.h"
#include "aragonite/catalog/table.h"

// What a command asks for, as data. The converter makes one in the statement's arena, and
// lib/commands carries it out.
namespace aragonite {

enum class OperationKind : uint8_t { kCreateTable, kAddConstraint, kSet, kReset };

struct Operation {
  OperationKind kind = OperationKind::kSet;
  // What to blame if it cannot be carried out.
  SourceSpan span;

  template <typename T>
  [[nodiscard]] const T& As() const {
    assert(kind == T::kKind);
    return static_cast<const T&>(*this);
  }
};

template <typename T>
T* NewOperation(Arena& arena, SourceSpan span) {
  T* operation = arena.New<T>();
  operation->kind = T::kKind;
  operation->span = span;
  return operation;
}

struct CreateTableCommand : Operation {
  static constexpr OperationKind kKind = OperationKind::kCreateTable;

  TableDefinition table;
  bool if_not_exists = false;
};

struct AddConstraintCommand : Operation {
  static constexpr OperationKind kKind = OperationKind::kAddConstraint;

  TableName table;
  Constraint constraint;
};

struct SetCommand : Operation {
  static constexpr OperationKind kKind = OperationKind::kSet;

  std::string key;
  std::string value;
};

struct ResetCommand : Operation {
  static constexpr OperationKind kKind = OperationKind::kReset;

  // None for all.
  std::vector<std::string> keys;
};

// The operation's name and its object, as a plan of one operator.
Outline OutlineOperation(const Operation& operation);

}  // namespace aragonite

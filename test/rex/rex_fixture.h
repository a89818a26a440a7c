#pragma once

#include <gtest/gtest.h>

#include <string>

#include "base/failure.h"
#include "functions/registry.h"
#include "rex/rex_builder.h"

namespace aragonite {

// A builder with the columns a#0, b#1 and c#2, and short ways to write expressions.
class RexFixture : public testing::Test {
 public:
  // A function named `name` that has no kernel.
  const Function& Define(std::string_view name, uint16_t traits = 0) {
    Function& function = *arena.New<Function>(CoreFunction(Op::kNot));
    function.names = name;
    function.op = Op::kOther;
    function.kernel = nullptr;
    function.traits = traits;
    return function;
  }
  const RexNode* Apply(const Function& function, std::initializer_list<const RexNode*> operands) {
    return rex.Call(function, TypeKind::kInt, RexList(operands.begin(), operands.size()));
  }
  const RexColumn* Column(std::string_view name) { return rex.NewColumn(name, TypeKind::kInt); }
  const RexLiteral* Int(int value) { return rex.Literal(TypeKind::kInt, Value::Int(value)); }
  const RexNode* Plus(const RexNode* x, const RexNode* y) { return Apply(plus, {x, y}); }
  const RexNode* Equal(const RexNode* x, const RexNode* y) {
    return rex.Predicate(Op::kEqual, {x, y});
  }
  const RexAggregate* Aggregate(Op op, const RexNode* argument, const RexNode* filter = nullptr) {
    return rex.Aggregate({.function = &CoreFunction(op),
                          .type = TypeKind::kInt,
                          .arguments = {&argument, 1},
                          .filter = filter});
  }
  ColumnSet SetOf(std::initializer_list<const RexColumn*> columns) {
    return rex.SetOf({columns.begin(), columns.size()});
  }

  // "CLASS: message" of what `action` throws, or nothing.
  template <typename Action>
  static std::string FailureOf(Action action) {
    try {
      action();
      return "";
    } catch (const Failure& failure) {
      return failure.diagnostic.error_class + ": " + failure.diagnostic.message;
    }
  }

  Arena arena;
  Settings settings{Dialect::Of(DialectId::kSpark)};
  RexBuilder rex{arena, settings};
  const Function& plus = Define("+");
  const RexColumn* a = Column("a");
  const RexColumn* b = Column("b");
  const RexColumn* c = Column("c");
};

}  // namespace aragonite

#include <optional>
#include <random>
#include <vector>

#include "rex/evaluate.h"
#include "rex/nullability.h"
#include "rex/rex_text.h"
#include "rex/rex_walk.h"
#include "test/rex/rex_fixture.h"

namespace aragonite {
namespace {

class Rex : public RexFixture {
 protected:
  const RexNode* BadCast() {
    return rex.Cast(rex.Literal(TypeKind::kString, Value::Bytes("x")), TypeKind::kInt,
                    CastMode::kStrict);
  }

  const RexNode* RandomNumber(std::mt19937& random, int depth) {
    const RexNode* leaves[] = {a, b, c, Int(0), Int(1), rex.Null(TypeKind::kInt)};
    if (depth == 0 || random() % 3 != 0) return leaves[random() % std::size(leaves)];
    const RexNode* x = RandomNumber(random, depth - 1);
    const RexNode* y = RandomNumber(random, depth - 1);
    if (random() % 2 == 0) return rex.Call(Op::kCoalesce, TypeKind::kInt, {x, y});
    return rex.Call(Op::kCase, TypeKind::kInt, {RandomCondition(random, depth - 1), x, y});
  }

  const RexNode* RandomCondition(std::mt19937& random, int depth) {
    struct Shape {
      Op op;
      size_t arity;
    };
    constexpr Shape kOfNumbers[] = {{Op::kEqual, 2},  {Op::kLess, 2},      {Op::kNullSafeEqual, 2},
                                    {Op::kIsNull, 1}, {Op::kIsNotNull, 1}, {Op::kIn, 3},
                                    {Op::kBetween, 3}};
    constexpr Shape kOfConditions[] = {{Op::kAnd, 2},    {Op::kOr, 2},      {Op::kNot, 1},
                                       {Op::kIsTrue, 1}, {Op::kIsFalse, 1}, {Op::kCoalesce, 2}};
    const bool nests = depth > 0 && random() % 4 != 0;
    const Shape shape = nests ? kOfConditions[random() % std::size(kOfConditions)]
                              : kOfNumbers[random() % std::size(kOfNumbers)];
    std::vector<const RexNode*> operands(shape.arity);
    for (const RexNode*& operand : operands) {
      operand = nests ? RandomCondition(random, depth - 1) : RandomNumber(random, depth);
    }
    return rex.Call(shape.op, TypeKind::kBoolean, operands);
  }
};

TEST_F(Rex, EqualExpressionsAreOneNode) {
  std::vector<const RexNode*> sums;
  sums.reserve(5000);
  for (int i = 0; i < 5000; ++i) sums.push_back(Plus(a, Int(i)));
  for (int i = 0; i < 5000; ++i) {
    ASSERT_EQ(Plus(a, Int(i)), sums[i]);
    ASSERT_EQ(sums[i]->operand(1)->As<RexLiteral>().value().as_int(), i);
  }
  EXPECT_EQ(Aggregate(Op::kMin, a), Aggregate(Op::kMin, a));
  EXPECT_EQ(rex.Bool(true), rex.Literal(TypeKind::kBoolean, Value::Bool(true)));
}

TEST_F(Rex, EveryDifferenceMakesAnotherNode) {
  EXPECT_NE(Plus(a, b), Plus(b, a));
  EXPECT_NE(Int(1), rex.Literal(TypeKind::kBigInt, Value::Int(1)));
  EXPECT_NE(rex.Literal(TypeKind::kDouble, Value::Double(0.0)),
            rex.Literal(TypeKind::kDouble, Value::Double(-0.0)));
  EXPECT_NE(rex.Null(DataType::Array(arena, TypeKind::kInt)),
            rex.Null(DataType::Array(arena, TypeKind::kDate)));
  EXPECT_NE(rex.SortKey(a, {}), rex.SortKey(a, {.nulls_first = false}));
  const RexAggregate* count = Aggregate(Op::kCount, a);
  EXPECT_NE(count, rex.Aggregate({.function = &count->function(),
                                  .type = count->type(),
                                  .arguments = count->arguments(),
                                  .distinct = true}));
  EXPECT_NE(rex.Window(count, {}, {}, {}), rex.Window(count, {}, {}, {FrameUnit::kRange}));
  const Function& random = Define("rand", kVolatile);
  EXPECT_NE(Apply(random, {}), Apply(random, {}));
}

TEST_F(Rex, PropertiesFollowFromOperandsAndTraits) {
  EXPECT_TRUE(Plus(Int(1), Int(2))->is_constant());
  EXPECT_FALSE(Plus(Int(1), a)->is_constant());
  EXPECT_FALSE(Plus(Int(1), Apply(Define("today", kKnownAtRunTime), {}))->is_constant());
  EXPECT_FALSE(Aggregate(Op::kMin, Int(1))->is_constant());
  EXPECT_TRUE(Plus(a, Apply(Define("rand", kVolatile), {}))->is_volatile());
  EXPECT_TRUE(Plus(a, Apply(Define("check", kMayRaise), {b}))->may_raise());
  EXPECT_TRUE(rex.Cast(a, TypeKind::kTinyInt, CastMode::kStrict)->may_raise());
  EXPECT_TRUE(rex.Cast(a, TypeKind::kTinyInt, CastMode::kStandard)->may_raise());
  EXPECT_FALSE(rex.Cast(a, TypeKind::kTinyInt, CastMode::kTry)->may_raise());
  EXPECT_FALSE(rex.Cast(a, TypeKind::kBigInt, CastMode::kStrict)->may_raise());
  EXPECT_EQ(Plus(a, Plus(c, Int(1)))->columns(), SetOf({a, c}));
}

TEST_F(Rex, JunctionsAreFlat) {
  EXPECT_EQ(rex.And({}), rex.Bool(true));
  EXPECT_EQ(rex.Or({}), rex.Bool(false));
  const RexNode* all = rex.And(rex.And(Equal(a, b), Equal(b, c)), Equal(a, c));
  EXPECT_EQ(Conjuncts(arena, all).size(), 3U);
  EXPECT_TRUE(Conjuncts(arena, rex.Bool(true)).empty());
}

TEST_F(Rex, HeightIsCapped) {
  settings.limits.max_tree_height = 3;
  const RexNode* tallest = Plus(Plus(a, b), c);
  EXPECT_EQ(FailureOf([&] { Plus(tallest, c); }),
            "LIMIT_EXCEEDED: the statement is past the limit max_tree_height = 3");
}

TEST_F(Rex, WalksVisitSharedOperandsOnce) {
  const auto doubled = [&](const RexNode* node) {
    for (int i = 0; i < 100; ++i) node = Plus(node, node);
    return node;
  };
  const RexNode* huge = doubled(a);
  EXPECT_EQ(huge->tree_size(), UINT32_MAX);
  EXPECT_EQ(RewriteTopDown(rex, huge, [&](const RexNode* node) { return node == a ? b : nullptr; }),
            doubled(b));
  EXPECT_EQ(FindNode(arena, Plus(huge, c), [&](const RexNode* node) { return node == c; }), c);
  EXPECT_FALSE(MayBeNull(huge, SetOf({a})));
  EXPECT_FALSE(RejectsNulls(Equal(huge, b), SetOf({c})));
  EXPECT_EQ(NullRejectedColumns(arena, Equal(huge, b)), SetOf({a, b}));
  EXPECT_TRUE(FormatRex(huge, {}).ends_with("..."));

  const RexNode* constant = rex.Bool(true);
  for (int i = 0; i < 100; ++i) constant = rex.Predicate(Op::kAnd, {constant, constant});
  EXPECT_EQ(EvaluateConstant(rex, constant), Value::Bool(true));
}

TEST_F(Rex, EvaluationSkipsWhatItDoesNotNeed) {
  const RexNode* null = rex.Null(TypeKind::kBoolean);
  const RexNode* raises = Equal(BadCast(), Int(1));
  EXPECT_EQ(EvaluateConstant(rex, rex.Predicate(Op::kAnd, {null, rex.Bool(false), raises})),
            Value::Bool(false));
  EXPECT_EQ(EvaluateConstant(rex, rex.Predicate(Op::kOr, {null, rex.Bool(false)})), Value());
  EXPECT_EQ(EvaluateConstant(rex, rex.Call(Op::kCase, TypeKind::kInt, {null, BadCast(), Int(2)})),
            Value::Int(2));
  EXPECT_EQ(EvaluateConstant(rex, rex.Call(Op::kCoalesce, TypeKind::kInt, {Int(3), BadCast()})),
            Value::Int(3));
}

TEST_F(Rex, FoldingDeclinesWhatEvaluationRefuses) {
  const RexNode* no_kernel = Apply(Define("mystery"), {Int(1)});
  EXPECT_EQ(TryEvaluate(rex, a), std::nullopt);
  EXPECT_EQ(TryEvaluate(rex, BadCast()), std::nullopt);
  EXPECT_EQ(TryEvaluate(rex, no_kernel), std::nullopt);
  EXPECT_TRUE(FailureOf([&] { EvaluateConstant(rex, BadCast()); }).starts_with("CAST_INVALID"));
  EXPECT_EQ(FailureOf([&] { EvaluateConstant(rex, no_kernel); }),
            "NOT_IMPLEMENTED: evaluating `mystery` is not implemented");
}

TEST_F(Rex, NullsAreRejectedThroughLogic) {
  const RexNode* either = rex.Predicate(Op::kOr, {Equal(a, b), Equal(a, c)});
  EXPECT_EQ(NullRejectedColumns(arena, either), SetOf({a}));
  EXPECT_EQ(NullRejectedColumns(arena, rex.Not(either)), SetOf({a, b, c}));
  EXPECT_TRUE(RejectsNulls(either, SetOf({b, c})));
  EXPECT_FALSE(RejectsNulls(either, SetOf({b})));
  EXPECT_FALSE(MayBeNull(rex.Call(Op::kCoalesce, TypeKind::kInt, {a, b}), SetOf({b})));
  EXPECT_TRUE(MayBeNull(rex.Cast(a, TypeKind::kTinyInt, CastMode::kTry), SetOf({a})));
  const RexColumn* real = rex.NewColumn("real", TypeKind::kDouble);
  EXPECT_TRUE(MayBeNull(rex.Cast(real, DataType::Decimal(9, 2), CastMode::kStrict), SetOf({real})));
  EXPECT_FALSE(MayBeNull(rex.Cast(a, TypeKind::kTinyInt, CastMode::kStandard), SetOf({a})));
  EXPECT_FALSE(MayBeNull(rex.Cast(a, TypeKind::kTinyInt, CastMode::kStrict), SetOf({a})));
}

TEST_F(Rex, ClaimsAboutNullsHoldOnEveryRow) {
  const RexNode* values[] = {rex.Null(TypeKind::kInt), Int(0), Int(1)};
  for (uint32_t seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const RexNode* condition = RandomCondition(random, 3);
    SCOPED_TRACE(FormatRex(condition, {}));
    for (int row = 0; row < 27; ++row) {
      const int cells[] = {row % 3, row / 3 % 3, row / 9};
      ColumnSetBuilder nulls(arena);
      for (uint32_t i = 0; i < 3; ++i) {
        if (cells[i] == 0) nulls.Add(ColumnId{i});
      }
      const Value result = EvaluateConstant(
          rex, RewriteTopDown(rex, condition, [&](const RexNode* node) {
            const auto* column = node->TryAs<RexColumn>();
            return column != nullptr ? values[cells[IndexOf(column->id())]] : nullptr;
          }));
      if (result.is_null()) {
        ASSERT_TRUE(MayBeNull(condition, Difference(arena, SetOf({a, b, c}), nulls.Build())));
      } else if (result.as_bool()) {
        ASSERT_FALSE(RejectsNulls(condition, nulls.Build()));
        ASSERT_FALSE(nulls.Intersects(NullRejectedColumns(arena, condition)));
      }
    }
  }
}

TEST_F(Rex, Text) {
  EXPECT_EQ(FormatRex(rex.Predicate(Op::kGreater, {Plus(a, Int(1)), b}), {}), "(a#0 + 1) > b#1");
  EXPECT_EQ(FormatRex(rex.And(rex.Not(rex.Predicate(Op::kIn, {a, Int(1), b})),
                              rex.Predicate(Op::kBetween, {a, b, c})),
                      {}),
            "(NOT (a#0 IN (1, b#1))) AND (a#0 BETWEEN b#1 AND c#2)");
  EXPECT_EQ(FormatRex(rex.Cast(rex.Call(Op::kCase, TypeKind::kInt, {Equal(a, b), a, c}),
                               TypeKind::kBigInt, CastMode::kTry),
                      {}),
            "try_cast(CASE WHEN a#0 = b#1 THEN a#0 ELSE c#2 END as bigint)");
  const RexNode* partition[] = {b};
  const RexNode* order[] = {rex.SortKey(c, {.descending = true, .nulls_first = false})};
  EXPECT_EQ(FormatRex(rex.Window(Aggregate(Op::kMin, a, Equal(a, b)), partition, order,
                                 {FrameUnit::kRows, {BoundKind::kPreceding, Int(2)}, {}}),
                      {}),
            "min(a#0) FILTER (WHERE a#0 = b#1) OVER (PARTITION BY b#1 ORDER BY c#2 DESC NULLS LAST "
            "ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)");
}

}  // namespace
}  // namespace aragonite

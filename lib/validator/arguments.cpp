// The arguments of a call as written: stars, aliases, lambdas and names.

#include "base/failure.h"
#include "validator/call.h"
#include "validator/expression.h"
#include "validator/names.h"
#include "validator/rex_call_binding.h"

namespace aragonite {
namespace {

class ArgumentList {
 public:
  ArgumentList(Validator& cx, const Scope& scope, const SqlCall& call, Overloads overloads)
      : cx_(cx),
        scope_(scope),
        call_(call),
        overloads_(overloads),
        values_(cx.arena, call.arguments().size()),
        sources_(cx.arena, call.arguments().size()) {
    if (is_count() && call.arguments().empty()) {
      Fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", call.span(), "count needs an argument, or *");
    }
    for (const SqlNode* argument : call.arguments()) Add(*argument);
  }

  [[nodiscard]] RexList values() const { return values_.span(); }
  [[nodiscard]] std::span<const ArgumentSource> sources() const { return sources_.span(); }

 private:
  [[nodiscard]] bool is_count() const { return overloads_[0]->op == Op::kCount; }

  void Push(const RexNode* value, ArgumentSource source) {
    values_.push_back(value);
    sources_.push_back(source);
  }

  void Add(const SqlNode& argument) {
    if (const auto* star = argument.TryAs<SqlStar>()) return AddStar(*star);
    if (const auto* alias = argument.TryAs<SqlAlias>()) {
      return Push(ResolveExpression(cx_, scope_, alias->expression()),
                  {&alias->expression(), alias->name().name()});
    }
    const bool waits = argument.Is<SqlLambda>() && overloads_[0]->Has(kTakesLambdas);
    Push(waits ? cx_.rex.Null(TypeKind::kNull) : ResolveExpression(cx_, scope_, argument),
         {&argument});
  }

  void AddStar(const SqlStar& star) {
    if (is_count() && call_.arguments().size() == 1) {
      if (star.qualifier() != nullptr) {
        FailWithHint("INVALID_USAGE_OF_STAR_OR_REGEX", star.span(),
                     "count does not take a qualified `*`", "write count(*), or list the columns");
      }
      if (!call_.distinct()) return;
    }
    for (const StarColumn& column : ExpandStar(cx_, scope_, star)) {
      Push(column.value, {nullptr, column.name.text()});
    }
  }

  Validator& cx_;
  const Scope& scope_;
  const SqlCall& call_;
  Overloads overloads_;
  ArenaVector<const RexNode*> values_;
  ArenaVector<ArgumentSource> sources_;
};

}  // namespace

RexList ResolveArguments(Validator& cx, const Scope& scope, const SqlCall& call,
                         Overloads overloads) {
  return ArgumentList(cx, scope, call, overloads).values();
}

const BoundArguments& BindCallArguments(Validator& cx, const Scope& scope, const SqlCall& call,
                                        Overloads overloads) {
  const ArgumentList list(cx, scope, call, overloads);
  RexCallBinding binding(cx, NameOf(call), call.span(), list.values(), list.sources(), &scope);
  const auto [function, type] = BindCall(overloads, binding);
  const auto* bound = cx.arena.New<BoundArguments>(
      BoundArguments{function, type, binding.arguments(), list.sources()});
  cx.calls[&call] = bound;
  return *bound;
}

}  // namespace aragonite

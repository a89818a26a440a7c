#include "converter/row_sources.h"

#include "base/map_list.h"

namespace aragonite {
namespace {

// Leaves the builder with the span of `source`.
RexList ConvertExpressions(Converter& cx, const Namespace& source, RexList values) {
  values =
      MapList(cx.arena, values, [&](const RexNode* value) { return ConvertExpression(cx, value); });
  cx.rel.set_span(source.span);
  return values;
}

}  // namespace

const RelNode* ConvertGenerate(Converter& cx, const GenerateNamespace& source) {
  const RelNode* input =
      source.input != nullptr ? ConvertNamespace(cx, *source.input) : cx.rel.Values({}, 1, {});
  const GeneratorCall& call = source.call;
  return cx.rel.Generate(input, call.generator, ConvertExpressions(cx, source, call.arguments),
                         call.columns);
}

const RelNode* ConvertTableFunction(Converter& cx, const TableFunctionNamespace& source) {
  const RelNode* input = source.input != nullptr ? ConvertNamespace(cx, *source.input) : nullptr;
  return cx.rel.TableFunction(RelList(&input, input != nullptr ? 1 : 0), source.call,
                              ConvertExpressions(cx, source, source.expressions), source.columns);
}

const RelNode* ConvertSample(Converter& cx, const SampleNamespace& source) {
  const RelNode* input = ConvertNamespace(cx, *source.input);
  const RexList keys = ConvertExpressions(cx, source, source.keys);
  return source.rows ? cx.rel.Limit(input, *source.rows)
                     : cx.rel.Sample(input, source.sampling, keys);
}

const RelNode* Arrange(Converter& cx, const RelNode* input, const SelectNamespace& select,
                       RexList order) {
  for (const Repartition& step : select.repartitions) {
    const RexList keys = MapList(cx.arena, order.first(step.key_count), [&](const RexNode* key) {
      return step.method == Partitioning::kRange ? key : key->operand(0);
    });
    input = cx.rel.Repartition(input, step.method, step.partitions, keys);
    order = order.subspan(step.key_count);
  }
  return order.empty() ? input : cx.rel.Sort(input, order, select.sorts_partitions);
}

}  // namespace aragonite

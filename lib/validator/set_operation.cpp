// UNION, INTERSECT and EXCEPT.

#include "base/counted.h"
#include "base/failure.h"
#include "types/coercion.h"
#include "validator/query.h"

namespace aragonite {
namespace {

// Widens `types` so that they hold the columns of one more input.
void Widen(Validator& cx, const SqlSetOperation& operation, std::span<DataType> types,
           Namespace& input) {
  const ColumnList columns = UseAllColumns(cx.rex, input);
  if (columns.size() != types.size()) {
    Fail("NUM_COLUMNS_MISMATCH", operation.span(), "the first input of ", Spelling(operation.op()),
         " has ", Counted(types.size(), "column"), ", but a later one has ", columns.size());
  }
  for (size_t i = 0; i < types.size(); ++i) {
    const auto common =
        CommonType(cx.arena, types[i], columns[i]->type(), cx.dialect.coercion, cx.name_case);
    if (!common) {
      Fail("INCOMPATIBLE_COLUMN_TYPE", operation.span(), "column ", i + 1, " of ",
           Spelling(operation.op()), " is ", FormatType(types[i]), " in one input and ",
           FormatType(columns[i]->type()), " in another");
    }
    types[i] = *common;
  }
}

}  // namespace

Namespace* ResolveSetOperation(Validator& cx, const Scope& outer,
                               const SqlSetOperation& operation) {
  ArenaVector<Namespace*> inputs(cx.arena, operation.inputs().size());
  ArenaVector<DataType> types(cx.arena);
  for (const SqlNode* query : operation.inputs()) {
    Namespace* input = ResolveQuery(cx, outer, *query);
    if (inputs.empty()) {
      for (const RexColumn* column : UseAllColumns(cx.rex, *input)) types.push_back(column->type());
    } else {
      Widen(cx, operation, types.span(), *input);
    }
    inputs.push_back(input);
  }

  auto* result = NewNamespace<SetOperationNamespace>(cx.arena, operation.span());
  result->op = operation.op();
  result->all = operation.all();
  const bool compares_rows = !operation.all() || operation.op() != SetOperator::kUnion;
  const std::span<Field> fields = cx.arena.Copy(inputs[0]->fields);
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i].type = types[i];
    if (compares_rows && !IsOrderable(types[i]) && !types[i].Is(TypeKind::kCalendarInterval)) {
      Fail("UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE", operation.span(),
           Spelling(operation.op()), " cannot compare column ", Quoted(fields[i].name.text()),
           " of type ", FormatType(types[i]));
    }
  }
  for (Namespace*& input : inputs) input = CastColumns(cx, input, types.span());
  result->inputs = inputs.span();
  result->fields = fields;
  result->columns = cx.arena.NewArray<const RexColumn*>(fields.size());
  UseAllColumns(cx.rex, *result);
  return result;
}

}  // namespace aragonite

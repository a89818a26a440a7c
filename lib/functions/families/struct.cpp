#include "base/arena_vector.h"
#include "base/failure.h"
#include "functions/row.h"

namespace aragonite {
namespace {

// The validator has found the field, and passes its position from 0.
DataType BindGetField(CallBinding& call) {
  return call.type(0).fields()[static_cast<size_t>(call.literal(1)->as_int())].type;
}

Value GetField(const KernelCall& call) {
  return call.arguments[0].as_list()[static_cast<size_t>(call.arguments[1].as_int())];
}

// A field is named after its argument if that has a name, and otherwise col1, col2...
DataType BindStruct(CallBinding& call) {
  ArenaVector<Field> fields(call.arena(), call.count());
  for (size_t i = 0; i < call.count(); ++i) {
    const std::string_view name = call.argument_name(i);
    fields.push_back({Name(name.empty() ? call.arena().Copy(Concat("col", i + 1)) : name),
                      call.type(i), call.may_be_null(i)});
  }
  return DataType::Struct(call.arena(), fields.span());
}

Value MakeStruct(const KernelCall& call) { return Value::List(call.arena.Copy(call.arguments)); }

DataType BindNamedStruct(CallBinding& call) {
  if (call.count() % 2 != 0) {
    Fail("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", call.span(), Quoted(call.name()),
         " takes pairs of a name and a value, but the last name has no value");
  }
  ArenaVector<Field> fields(call.arena(), call.count() / 2);
  for (size_t i = 0; i < call.count(); i += 2) {
    if (!call.type(i).is_string() || !call.is_constant(i)) {
      Fail("DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", call.span(),
           "argument ", i + 1, " of ", Quoted(call.name()),
           " names a field, so it must be a constant string");
    }
    const Value name = call.constant(i).value_or(Value());
    if (name.is_null()) {
      Fail("DATATYPE_MISMATCH.UNEXPECTED_NULL", call.span(), "the name of a field cannot be NULL");
    }
    fields.push_back({Name(name.as_bytes()), call.type(i + 1), call.may_be_null(i + 1)});
  }
  return DataType::Struct(call.arena(), fields.span());
}

Value MakeNamedStruct(const KernelCall& call) {
  const std::span<Value> values = call.arena.NewArray<Value>(call.arguments.size() / 2);
  for (size_t i = 0; i < values.size(); ++i) values[i] = call.arguments[2 * i + 1];
  return Value::List(values);
}

constexpr Function kRows[] = {
    Row("struct", "(any...) -> ?", MakeStruct, BindStruct, Nulls::kNever),
    Row("named_struct", "(any...) -> ?", MakeNamedStruct, BindNamedStruct, Nulls::kNever),
    Row("get_field", "(struct, int) -> ?", GetField, BindGetField, Op::kGetField,
        Nulls::kIfAnyArgumentOrOwn, kInternal),
};

}  // namespace

std::span<const Function> StructFunctions() { return kRows; }

}  // namespace aragonite

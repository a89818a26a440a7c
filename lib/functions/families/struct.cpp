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

constexpr Function kRows[] = {
    Row("get_field", "(struct, int) -> ?", GetField, BindGetField, Op::kGetField,
        Nulls::kIfAnyArgumentOrOwn, kInternal),
};

}  // namespace

std::span<const Function> StructFunctions() { return kRows; }

}  // namespace aragonite

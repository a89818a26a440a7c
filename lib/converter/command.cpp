#include "converter/command.h"

#include "base/failure.h"

namespace aragonite {

const Operation* ConvertCommand(Converter& cx, const SqlNode& statement) {
  switch (statement.kind()) {
#define COMMAND(Name)    \
  case SqlKind::k##Name: \
    return Convert(cx, statement.As<Sql##Name>());
#include "converter/commands.def"
    default:
      FailNotImplemented(statement.span(), Concat("validating ", KindName(statement.kind())));
  }
}

}  // namespace aragonite

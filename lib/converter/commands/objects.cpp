// Hands a statement that serves several kinds of object to the file of that kind.

#include "base/failure.h"
#include "converter/commands/catalog.h"
#include "converter/commands/routines.h"

namespace aragonite {

const Operation* Convert(Converter& cx, const SqlDropObject& statement) {
  switch (statement.object()) {
    case ObjectWord::kView:
      return ConvertDropView(cx.validator, statement);
    case ObjectWord::kDatabase:
      return ConvertDropDatabase(cx.validator, statement);
    case ObjectWord::kFunction:
    case ObjectWord::kMacro:
      return ConvertDropFunction(cx, statement);
    case ObjectWord::kVariable:
      return ConvertDropVariable(cx, statement);
    default:
      FailNotImplemented(statement.span(), Concat("DROP ", Spelling(statement.object())));
  }
}

const Operation* Convert(Converter& cx, const SqlAlterObject& statement) {
  switch (statement.object()) {
    case ObjectWord::kView:
      return ConvertAlterView(cx.validator, statement);
    case ObjectWord::kDatabase:
      return ConvertAlterDatabase(cx.validator, statement);
    default:
      FailNotImplemented(statement.span(), Concat("ALTER ", Spelling(statement.object())));
  }
}

const Operation* Convert(Converter& cx, const SqlCommentOn& statement) {
  switch (statement.object()) {
    case ObjectWord::kTable:
    case ObjectWord::kView:
    case ObjectWord::kColumn:
      return ConvertCommentOnTable(cx.validator, statement);
    case ObjectWord::kDatabase:
      return ConvertCommentOnDatabase(cx.validator, statement);
    default:
      FailNotImplemented(statement.span(), Concat("COMMENT ON ", Spelling(statement.object())));
  }
}

const Operation* Convert(Converter& cx, const SqlRefresh& statement) {
  if (statement.object() == ObjectWord::kFunction) return ConvertRefreshFunction(cx, statement);
  return ConvertRefreshTable(cx.validator, statement);
}

const Operation* Convert(Converter& cx, const SqlShow& statement) {
  switch (statement.subject()) {
    case ShowSubject::kFunctions:
    case ShowSubject::kUserFunctions:
    case ShowSubject::kSystemFunctions:
      return ConvertShowFunctions(cx, statement);
    default:
      return ConvertShowCatalog(cx.validator, statement);
  }
}

const Operation* Convert(Converter& cx, const SqlDescribe& statement) {
  switch (statement.object()) {
    case ObjectWord::kTable:
      return ConvertDescribeTable(cx.validator, statement);
    case ObjectWord::kDatabase:
      return ConvertDescribeDatabase(cx.validator, statement);
    case ObjectWord::kFunction:
      return ConvertDescribeFunction(cx, statement);
    default:
      FailNotImplemented(statement.span(), Concat("DESCRIBE ", Spelling(statement.object())));
  }
}

}  // namespace aragonite

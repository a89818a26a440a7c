#pragma once

#include "converter/command.h"

// The statements that serve several kinds of object, for the kinds that the catalog keeps.
namespace aragonite {

const Operation* ConvertDropView(Validator& cx, const SqlDropObject& statement);
const Operation* ConvertDropDatabase(Validator& cx, const SqlDropObject& statement);
const Operation* ConvertAlterView(Validator& cx, const SqlAlterObject& statement);
const Operation* ConvertAlterDatabase(Validator& cx, const SqlAlterObject& statement);
const Operation* ConvertCommentOnDatabase(Validator& cx, const SqlCommentOn& statement);
const Operation* ConvertCommentOnTable(Validator& cx, const SqlCommentOn& statement);
const Operation* ConvertRefreshTable(Validator& cx, const SqlRefresh& statement);

// Puts `changed` in the place of `table`.
const Operation* MakeAlteration(Validator& cx, SourceSpan span, const Table& table,
                                TableDefinition changed);

}  // namespace aragonite

#pragma once

#include <initializer_list>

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
const Operation* ConvertShowCatalog(Validator& cx, const SqlShow& statement);
const Operation* ConvertDescribeTable(Validator& cx, const SqlDescribe& statement);
const Operation* ConvertDescribeDatabase(Validator& cx, const SqlDescribe& statement);

// The columns of a command's rows: strings, never NULL.
std::span<Field> TextColumns(Arena& arena, std::initializer_list<std::string_view> names);

// Puts `changed` in the place of `table`.
const Operation* MakeAlteration(Validator& cx, SourceSpan span, const Table& table,
                                TableDefinition changed);

}  // namespace aragonite

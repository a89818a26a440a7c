#pragma once

#include <string>

#include "validator/validator.h"

// Where and how the rows of a table are kept.
namespace aragonite {

// Refuses a short name that is no known data source's.
std::string ResolveProvider(const Validator& cx, const SqlIdentifier& provider);

// The provider, Hive's storage, the options and the location; those that the statement leaves out
// stay as `table` has them.
void ResolveStorage(Validator& cx, const SqlCreateTable& statement, TableDefinition& table);

void ResolveFileFormat(const SqlFileFormat& format, HiveStorage& storage);

// The position of a column that a clause of the table's layout names; `role` is "partition" or the
// like.
uint32_t ResolveLayoutColumn(const Validator& cx, const TableDefinition& table, const SqlNode& name,
                             std::string_view role);

void ResolveBuckets(const Validator& cx, const SqlBuckets& buckets, TableDefinition& table);
uint32_t ResolveBucketCount(const SqlLiteral& count);
void ResolveClustering(const Validator& cx, SqlListView<SqlIdentifier> columns,
                       TableDefinition& table);

// Skew only spreads rows over folders, so it is checked and not kept.
void CheckSkew(const Validator& cx, const SqlSkew& skew, const TableDefinition& table);

}  // namespace aragonite

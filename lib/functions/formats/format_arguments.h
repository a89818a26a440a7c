#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "functions/function.h"

// The schemas and options that the functions on JSON, CSV, XML and variants are given.
namespace aragonite {

// The type that a constant string spells: as SQL, as a list of columns, or in Spark's JSON form.
// All its parts may be NULL, whatever the text says.
DataType SchemaArgument(const CallBinding& call, size_t index);

// Refuses an argument at `index`, if there is one, that is no `map(...)` of constant strings.
void CheckOptionsArgument(const CallBinding& call, size_t index);

// Whether each map within the type has strings as its keys.
bool HasOnlyStringKeys(DataType type);

// The binder of schema_of_json and its kin: (sample, options?).
DataType BindSchemaOfSample(CallBinding& call);

// The options in a kernel's second argument, if it has one. Their keys ignore case.
class FormatOptions {
 public:
  explicit FormatOptions(const KernelCall& call);

  [[nodiscard]] std::string_view Text(std::string_view key, std::string_view otherwise) const;
  [[nodiscard]] bool Flag(std::string_view key, bool otherwise = false) const;
  // Refuses, as not implemented, any option but these, which are separated by spaces.
  void AllowOnly(std::string_view keys) const;

 private:
  std::span<const Value> entries_;
};

}  // namespace aragonite

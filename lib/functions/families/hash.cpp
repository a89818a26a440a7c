#include "base/failure.h"
#include "functions/arguments.h"
#include "functions/dialect_rows.h"

namespace aragonite {
namespace {

// Equal maps may list their entries in different orders, and equal variants may differ in bytes.
template <TypeKind kResult>
DataType BindHash(CallBinding& call) {
  for (size_t i = 0; i < call.count(); ++i) {
    if (ContainsKind(call.type(i), TypeKind::kMap) && !call.dialect().Has(Feature::kHashOfMaps)) {
      FailWithHint("DATATYPE_MISMATCH.HASH_MAP_TYPE", call.span(),
                   Concat(Quoted(call.name()), " takes no map, since equal maps may hash apart"),
                   "SET spark.sql.legacy.allowHashOnMapType = true allows it");
    }
    if (ContainsKind(call.type(i), TypeKind::kVariant)) {
      Fail("DATATYPE_MISMATCH.HASH_VARIANT_TYPE", call.span(), Quoted(call.name()),
           " takes no VARIANT");
    }
  }
  return kResult;
}

constexpr Function kRows[] = {
    SparkRow("hash", "(any, any...) -> int", BindHash<TypeKind::kInt>, Nulls::kNever),
    SparkRow("xxhash64", "(any, any...) -> bigint", BindHash<TypeKind::kBigInt>, Nulls::kNever),
    HiveRow("murmur_hash", "(any, any...) -> int", Nulls::kNever),
    SparkRow("crc32", "(binary) -> bigint"),
    Row("md5", "(binary) -> string"),
    NonStandardRow("sha1 sha", "(binary) -> string"),
    NonStandardRow("sha2", "(binary, int) -> string", Nulls::kIfAnyArgumentOrOwn),
    StandardRow("sha224", "(binary) -> binary"),
    StandardRow("sha256", "(binary) -> binary"),
    StandardRow("sha384", "(binary) -> binary"),
    StandardRow("sha512", "(binary) -> binary"),
};

}  // namespace

std::span<const Function> HashFunctions() { return kRows; }

}  // namespace aragonite

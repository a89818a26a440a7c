#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "validator/call.h"

namespace aragonite {

// The last field of the path, which Spark makes its alias; empty if it has none.
std::string_view NameOfVariantPath(const SqlVariantPath& path);

// Writes a resolved expression as Spark does to name its column: without qualifiers, quotes and
// implicit casts.
class SparkNameWriter {
 public:
  // Without `scope`, it knows no named window, lateral alias or outer reference.
  SparkNameWriter(Validator& cx, const Scope* scope) : cx_(cx), scope_(scope) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  void Write(const SqlNode& node);

 private:
  void PutOne(std::string_view text) { text_ += text; }
  void PutOne(const SqlNode& node) { Write(node); }
  void PutOne(SqlListView<SqlNode> list);
  void PutOne(const RexNode& value);

  template <typename... Pieces>
  void Put(const Pieces&... pieces) {
    (PutOne(pieces), ...);
  }
  template <typename... Pieces>
  void PutNegated(bool negated, const Pieces&... pieces) {
    Put(negated ? "(NOT " : "", pieces..., negated ? ")" : "");
  }

  // NULL's, for a node that was not resolved on its own.
  [[nodiscard]] DataType TypeOf(const SqlNode& node) const;

  // spark_names.cpp
  void WriteLiteral(const RexLiteral& literal);
  void WriteName(const SqlIdentifier& name);
  void WriteField(DataType container, std::string_view field);
  void WriteBinary(const SqlBinary& node);
  void WriteBalanced(std::span<const SqlNode* const> operands, std::string_view word);
  void WriteIs(const SqlIs& node);
  void WriteLike(const SqlNode& operand, bool negated, LikeOperator op, const SqlNode& pattern,
                 const SqlNode* escape);
  void WriteQuantifiedLike(const SqlQuantifiedLike& node);
  void WriteCase(const SqlCase& node);
  void WriteCast(const SqlCast& node);
  void WriteRow(const SqlRow& row, std::string_view quote);
  void WriteVariantPath(const SqlVariantPath& path);
  void WriteSubquery(std::string_view word, const SqlNode& node, const SqlNode& query);
  void WriteOuterReferences(const SqlNode& node, const ColumnSet& outer, Separator& comma);

  // spark_call_names.cpp
  void WriteCall(const SqlCall& call);
  void WriteForm(std::string_view name, size_t written, const BoundArguments& bound, bool distinct);
  void WriteArguments(const BoundArguments& bound, size_t first, size_t end);
  void WriteArgument(const BoundArguments& bound, size_t index);
  void WriteSortKeyForm(const SqlCall& call, const BoundArguments& bound);
  void WriteOrder(SqlListView<SqlSortItem> items);
  void WriteWindow(const SqlWindowSpec& over, const BoundArguments& bound);
  void WriteDefaultFrame(const SqlWindowSpec& window, const BoundArguments& bound);
  void WriteBound(const SqlWindowSpec& window, const SqlFrameBound* bound);
  void WriteTrim(const SqlTrim& trim);

  Validator& cx_;
  const Scope* scope_;
  std::string text_;
};

}  // namespace aragonite

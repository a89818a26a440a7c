// Spark's names for calls: the forms that rows give with Shown, modifiers and windows.

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "rex/evaluate.h"
#include "validator/select_block.h"
#include "validator/spark_name_writer.h"

namespace aragonite {
namespace {

constexpr std::string_view kUsualForm = "$f($*)";

bool LastArgumentIs(RexBuilder& rex, const BoundArguments& bound, std::string_view text) {
  const Value value = TryEvaluate(rex, bound.arguments.back()).value_or(Value());
  return value.tag() == Value::Tag::kBytes && EqualsIgnoringCase(value.as_bytes(), text);
}

// The first of the row's forms that applies.
std::string_view FormOf(RexBuilder& rex, const BoundArguments& bound, std::string_view name,
                        size_t written) {
  const Function& function = *bound.function;
  std::string_view rest = function.shown != nullptr ? function.shown : "";
  while (!rest.empty()) {
    const std::string_view form = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(form.size() + 1, rest.size()));
    const size_t colon = form.find_first_of(":($ ");
    if (colon == std::string_view::npos || form[colon] != ':') return form;
    const std::string_view condition = form.substr(0, colon);
    if (condition == name || condition == Concat(written) ||
        (condition == "<map>" && bound.type.Is(TypeKind::kMap)) ||
        (condition.starts_with('=') && LastArgumentIs(rex, bound, condition.substr(1)))) {
      return form.substr(colon + 1);
    }
  }
  return kUsualForm;
}

// A named window may be another's name.
const SqlWindowSpec& WindowNamedBy(const SqlWindowSpec& over, const Scope* scope,
                                   NameCase name_case) {
  const SqlWindowSpec* spec = &over;
  if (scope == nullptr || scope->block == nullptr) return over;
  const SqlListView<SqlNamedWindow> windows = scope->block->named_windows;
  for (size_t step = 0; step < windows.size() && spec->name() != nullptr; ++step) {
    const Name wanted(spec->name()->name());
    for (const SqlNamedWindow* window : windows) {
      if (Name(window->name().name()).Matches(wanted, name_case)) spec = &window->spec();
    }
  }
  return *spec;
}

bool IsTrue(RexBuilder& rex, const RexNode* value) {
  return TryEvaluate(rex, value) == Value::Bool(true);
}

}  // namespace

void SparkNameWriter::WriteCall(const SqlCall& call) {
  if (IsCastFunction(cx_, call)) return Write(*call.arguments()[0]);
  const BoundArguments* const* found = cx_.calls.Find(&call);
  if (found == nullptr) {
    return Put(AsciiLower(NameOf(call)), "(", call.arguments(), ")");
  }
  const BoundArguments& bound = **found;
  const Function& function = *bound.function;
  const bool ignores_nulls = call.nulls() == NullTreatment::kIgnore;
  if (function.Has(kAggregatesSortKey)) {
    WriteSortKeyForm(call, bound);
  } else if (function.op == Op::kCount && (bound.arguments.empty() || call.arguments().empty())) {
    Put(call.arguments().empty() ? "count()" : "count(1)");
  } else {
    // With these modifiers, a function forgets the name that it was called by.
    const bool is_renamed = ignores_nulls || !call.within_group().empty();
    WriteForm(is_renamed ? std::string(function.name()) : AsciiLower(NameOf(call)),
              bound.sources.size(), bound, call.distinct());
    if (!call.within_group().empty()) {
      Put(" WITHIN GROUP (");
      WriteOrder(call.within_group());
      Put(")");
    }
  }
  if (function.name() == "nth_value" &&
      (ignores_nulls || (bound.arguments.size() == 3 && IsTrue(cx_.rex, bound.arguments[2])))) {
    Put(" ignore nulls");
  }
  if (call.filter() != nullptr) Put(" FILTER (WHERE ", *call.filter(), ")");
  if (call.over() != nullptr) WriteWindow(*call.over(), bound);
}

void SparkNameWriter::WriteForm(std::string_view name, size_t written, const BoundArguments& bound,
                                bool distinct) {
  const std::string_view form = FormOf(cx_.rex, bound, name, written);
  const bool is_operator =
      form == kUsualForm && bound.arguments.size() == 2 && !IsAsciiLetter(name[0]);
  if (is_operator) {
    Put("(");
    WriteArgument(bound, 0);
    Put(" ", name, " ");
    WriteArgument(bound, 1);
    return Put(")");
  }
  for (size_t at = 0; at < form.size(); ++at) {
    if (form[at] != '$' || at + 1 == form.size()) {
      text_ += form[at];
      if (form[at] == '(' && std::exchange(distinct, false)) Put("DISTINCT ");
      continue;
    }
    const char code = form[++at];
    if (code == 'f' || code == 'F') {
      Put(code == 'f' ? std::string(name) : AsciiUpper(name));
    } else if (code == 't') {
      Put(FormatType(bound.type, TypeSpelling::kSql));
    } else if (code == '*' || code == 'w') {
      WriteArguments(bound, 0, code == 'w' ? written : bound.arguments.size());
    } else {
      const auto first = static_cast<size_t>(code - '1');
      const bool and_rest = form.substr(at + 1).starts_with('*');
      at += and_rest ? 1 : 0;
      WriteArguments(bound, first, and_rest ? bound.arguments.size() : first + 1);
    }
  }
}

void SparkNameWriter::WriteArguments(const BoundArguments& bound, size_t first, size_t end) {
  for (size_t i = first; i < std::min(end, bound.arguments.size()); ++i) {
    if (i > first) Put(", ");
    WriteArgument(bound, i);
  }
}

void SparkNameWriter::WriteArgument(const BoundArguments& bound, size_t index) {
  const RexNode& value = *bound.arguments[index];
  const ArgumentSource source =
      index < bound.sources.size() ? bound.sources[index] : ArgumentSource();
  if (const auto* lambda = value.TryAs<RexLambda>()) {
    const auto* written = source.node->TryAs<SqlLambda>();
    Put("lambdafunction(", written != nullptr ? written->body() : *source.node);
    for (size_t i = 0; i < lambda->parameters().size(); ++i) Put(", namedlambdavariable()");
    return Put(")");
  }
  if (source.node != nullptr) {
    return Put(*source.node, source.name.empty() ? "" : " AS ", source.name);
  }
  if (source.name.empty()) return Put(value);
  const RexNode* plain = value.op() == Op::kCast ? value.operand(0) : &value;
  if (plain->op() == Op::kGetField) Put(*plain, " AS ");
  Put(source.name);
}

void SparkNameWriter::WriteSortKeyForm(const SqlCall& call, const BoundArguments& bound) {
  const bool is_mode = bound.function->name() == "mode";
  const bool has_key = !call.within_group().empty();
  if (!has_key && !(bound.arguments.size() == 2 && IsTrue(cx_.rex, bound.arguments[1]))) {
    return Put("mode(", *call.arguments()[0], ")");
  }
  const bool descending = has_key && call.within_group()[0]->direction() == SortDirection::kDesc;
  Put(bound.function->name(), "(");
  if (!is_mode) WriteArgument(bound, 1);
  Put(") WITHIN GROUP (ORDER BY ");
  WriteArgument(bound, 0);
  // Spark shows the direction of mode reversed.
  Put(descending != is_mode ? " DESC)" : ")");
}

void SparkNameWriter::WriteOrder(SqlListView<SqlSortItem> items) {
  Put("ORDER BY ");
  Separator comma(", ");
  for (const SqlSortItem* item : items) {
    const bool descending = item->direction() == SortDirection::kDesc;
    const bool nulls_first =
        item->nulls() == NullOrder::kDefault ? !descending : item->nulls() == NullOrder::kFirst;
    Put(comma(), item->expression(), descending ? " DESC" : " ASC",
        nulls_first ? " NULLS FIRST" : " NULLS LAST");
  }
}

void SparkNameWriter::WriteWindow(const SqlWindowSpec& over, const BoundArguments& bound) {
  const SqlWindowSpec& window = WindowNamedBy(over, scope_, cx_.name_case);
  Put(" OVER (");
  if (!window.partition_by().empty()) Put("PARTITION BY ", window.partition_by(), " ");
  if (!window.order_by().empty()) {
    WriteOrder(window.order_by());
    Put(" ");
  }
  if (const SqlWindowFrame* frame = window.frame()) {
    Put(Spelling(frame->unit()), " BETWEEN ");
    WriteBound(window, &frame->start());
    Put(" AND ");
    WriteBound(window, frame->end());
  } else {
    WriteDefaultFrame(window, bound);
  }
  Put(")");
}

void SparkNameWriter::WriteDefaultFrame(const SqlWindowSpec& window, const BoundArguments& bound) {
  const std::string_view name = bound.function->name();
  if (name == "lag" || name == "lead") {
    const std::optional<Value> back = TryEvaluate(cx_.rex, bound.arguments[1]);
    for (const std::string_view before : {"ROWS BETWEEN ", " AND "}) {
      Put(before);
      if (name == "lag" && back && !back->is_null()) {
        Put(Concat(-back->as_int()));
      } else {
        WriteArgument(bound, 1);
      }
      Put(" FOLLOWING");
    }
  } else if (window.order_by().empty()) {
    Put("ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
  } else {
    const bool counts_rows = bound.function->Has(kNeedsOrder) && name != "cume_dist";
    Put(counts_rows ? "ROWS" : "RANGE", " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
  }
}

void SparkNameWriter::WriteBound(const SqlWindowSpec& window, const SqlFrameBound* bound) {
  if (bound == nullptr) return Put("CURRENT ROW");
  const SqlNode* offset = bound->offset();
  if (offset == nullptr) return Put(Spelling(bound->word()));
  // PRECEDING is a negation, which Spark does not see through a cast to the key's type.
  bool is_cast = false;
  if (window.frame()->unit() == FrameWord::kRange && window.order_by().size() == 1) {
    const DataType key = TypeOf(window.order_by()[0]->expression());
    is_cast = key != TypeOf(*offset) && !key.Is(TypeKind::kDate) && !key.is_timestamp();
  }
  if (is_cast && bound->word() == BoundWord::kPreceding) return Put("(- ", *offset, ") FOLLOWING");
  Put(*offset, " ", Spelling(bound->word()));
}

void SparkNameWriter::WriteTrim(const SqlTrim& trim) {
  constexpr std::string_view kCalls[] = {"trim(", "ltrim(", "rtrim("};
  if (trim.characters() == nullptr) {
    return Put(kCalls[static_cast<size_t>(trim.side())], trim.source(), ")");
  }
  Put("TRIM(", Spelling(trim.side()), " ", *trim.characters(), " FROM ", trim.source(), ")");
}

}  // namespace aragonite

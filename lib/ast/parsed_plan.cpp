// A syntax tree seen as an unresolved plan, in the manner of Spark's EXPLAIN EXTENDED.

#include "aragonite/ast/sql_nodes.h"
#include "ast/parsed_plan_outline.h"
#include "ast/sql_printer.h"
#include "base/concat.h"
#include "base/stack_guard.h"

namespace aragonite {
namespace {

template <typename T>
std::string Bracketed(SqlListView<T> list) {
  return Concat('[', list.empty() ? "" : DisplaySql(*list.node()), ']');
}

std::string DescribeName(const SqlNode& name) {
  if (!name.Is<SqlIdentifier>()) return DisplaySql(name);
  std::string text = "[";
  Separator comma(", ");
  for (const SqlNamePart& part : name.As<SqlIdentifier>().parts()) Append(text, comma(), part.text);
  return text + ']';
}

std::string DescribeAlias(const SqlIdentifier& name, SqlListView<SqlIdentifier> columns) {
  return columns.empty() ? DisplaySql(name) : Concat(DisplaySql(name), ' ', Bracketed(columns));
}

std::string DescribeGrouping(const SqlGroupBy& group_by) {
  std::string text = Bracketed(group_by.items());
  if (group_by.suffix() != GroupingWord::kNone) Append(text, ' ', Spelling(group_by.suffix()));
  if (!group_by.sets().empty()) Append(text, ' ', Bracketed(group_by.sets()));
  return text;
}

std::string_view JoinTypeName(JoinWord word) {
  switch (word) {
    case JoinWord::kComma:
    case JoinWord::kInner:
      return "Inner";
    case JoinWord::kCross:
      return "Cross";
    case JoinWord::kLeft:
      return "LeftOuter";
    case JoinWord::kRight:
      return "RightOuter";
    case JoinWord::kFull:
      return "FullOuter";
    case JoinWord::kSemi:
      return "LeftSemi";
    case JoinWord::kAnti:
      return "LeftAnti";
  }
  return "";
}

// Each Add function takes the depth of the first line that it adds.
class PlanOutliner {
 public:
  Outline Take() { return std::move(outline_); }

  void Add(const SqlNode& node, uint32_t depth) {
    CheckStack(node.span());
    switch (node.kind()) {
      case SqlKind::kWith:
        return AddWith(node.As<SqlWith>(), depth);
      case SqlKind::kOrderedQuery:
        return AddOrdered(node.As<SqlOrderedQuery>(), depth);
      case SqlKind::kSetOperation:
        return AddSetOperation(node.As<SqlSetOperation>(), depth);
      case SqlKind::kSelect:
        return AddSelect(node.As<SqlSelect>(), depth);
      case SqlKind::kJoin:
        return AddJoin(node.As<SqlJoin>(), depth);
      case SqlKind::kValues:
        return Line(depth, node, "UnresolvedInlineTable", Bracketed(node.As<SqlValues>().rows()));
      case SqlKind::kTableQuery:
        return Line(depth, node, "UnresolvedRelation",
                    DescribeName(node.As<SqlTableQuery>().name()));
      case SqlKind::kTableReference:
        return Line(depth, node, "UnresolvedRelation",
                    DescribeName(node.As<SqlTableReference>().name()));
      case SqlKind::kDerivedTable:
        if (node.As<SqlDerivedTable>().lateral()) Line(depth++, node, "LateralSubquery");
        return Add(node.As<SqlDerivedTable>().query(), depth);
      case SqlKind::kTableAlias: {
        const auto& alias = node.As<SqlTableAlias>();
        Line(depth, node, "SubqueryAlias", DescribeAlias(alias.name(), alias.columns()));
        return Add(alias.relation(), depth + 1);
      }
      default:
        return Line(depth, node, KindName(node.kind()), DisplaySql(node));
    }
  }

 private:
  void Line(uint32_t depth, const SqlNode& source, std::string_view name,
            std::string details = "") {
    outline_.push_back({.depth = depth,
                        .name = Concat('\'', name),
                        .details = std::move(details),
                        .span = source.span()});
  }

  // A line for `clause`, if it is there, above what follows.
  void Clause(uint32_t& depth, std::string_view name, const SqlNode* clause) {
    if (clause != nullptr) Line(depth++, *clause, name, DisplaySql(*clause));
  }

  void AddWith(const SqlWith& with, uint32_t depth) {
    Line(depth, with, "With", with.recursive() ? "Recursive" : "");
    for (const SqlCte* cte : with.ctes()) {
      Line(depth + 1, *cte, "CTE", DescribeAlias(cte->name(), cte->columns()));
      Add(cte->query(), depth + 2);
    }
    Add(with.body(), depth + 1);
  }

  void AddOrdered(const SqlOrderedQuery& query, uint32_t depth) {
    Clause(depth, "Limit", query.limit());
    Clause(depth, "Offset", query.offset());
    if (const SqlList* order = query.order_by().node()) {
      Line(depth++, *order, "Sort", Bracketed(query.order_by()));
    }
    Add(query.body(), depth);
  }

  void AddSetOperation(const SqlSetOperation& operation, uint32_t depth) {
    constexpr std::string_view kNames[] = {"Union", "Intersect", "Except"};
    Line(depth, operation, kNames[static_cast<size_t>(operation.op())],
         operation.all() ? "All" : "Distinct");
    for (const SqlNode* input : operation.inputs()) Add(*input, depth + 1);
  }

  void AddSelect(const SqlSelect& select, uint32_t depth) {
    Clause(depth, "WithWindowDefinition", select.windows().node());
    if (select.distinct()) Line(depth++, select, "Distinct");
    Clause(depth, "UnresolvedHaving", select.having());
    if (const SqlGroupBy* group_by = select.group_by()) {
      Line(depth++, select, "Aggregate",
           Concat(DescribeGrouping(*group_by), ", ", Bracketed(select.items())));
    } else {
      Line(depth++, select, "Project", Bracketed(select.items()));
    }
    Clause(depth, "Filter", select.where());
    if (select.from() != nullptr) return Add(*select.from(), depth);
    outline_.push_back({.depth = depth, .name = "OneRowRelation"});
  }

  void AddJoin(const SqlJoin& join, uint32_t depth) {
    std::string details = Concat(join.natural() ? "Natural " : "", JoinTypeName(join.word()));
    if (join.condition() != nullptr) Append(details, ", ", DisplaySql(*join.condition()));
    if (!join.using_columns().empty()) Append(details, ", Using ", Bracketed(join.using_columns()));
    Line(depth, join, "Join", std::move(details));
    Add(join.left(), depth + 1);
    Add(join.right(), depth + 1);
  }

  Outline outline_;
};

}  // namespace

Outline OutlineParsedPlan(const SqlNode& root) {
  PlanOutliner outliner;
  outliner.Add(root, 0);
  return outliner.Take();
}

}  // namespace aragonite

#include "validator/parameter.h"

#include <algorithm>

#include "aragonite/ast/walk.h"
#include "base/failure.h"
#include "functions/function.h"

namespace aragonite {
namespace {

// Its operand counts from 1.
constexpr Function kParameter = {.names = "parameter",
                                 .signature = "(int) -> ?",
                                 .nulls = Nulls::kAnyTime,
                                 .traits = kKnownAtRunTime};

// These store the text that they were written with, where a marker would mean nothing.
bool KeepsText(const SqlNode& node) {
  return node.Is<SqlCreateView>() || node.Is<SqlCreateSqlFunction>() || node.Is<SqlCreateMacro>() ||
         node.Is<SqlAlterObject>() || node.Is<SqlAlterTable>() || node.Is<SqlColumnDefinition>() ||
         node.Is<SqlConstraint>() || node.Is<SqlDeclareVariables>();
}

void RefuseStoredMarkers(const SqlNode& statement) {
  Walk(statement, [](const SqlNode& node) {
    if (!KeepsText(node)) return WalkStep::kDescend;
    Walk(node, [](const SqlNode& inner) {
      if (inner.Is<SqlParameter>()) {
        FailNotImplemented(inner.span(), "a parameter marker in a definition that is stored");
      }
      return WalkStep::kDescend;
    });
    return WalkStep::kSkipChildren;
  });
}

}  // namespace

ParameterMarkers& MarkersOf(Validator& cx) {
  if (cx.parameters == nullptr) cx.parameters = cx.arena.New<ParameterMarkers>(cx.arena);
  return *cx.parameters;
}

std::span<const SqlParameter* const> FindMarkers(Arena& arena, const SqlNode& statement) {
  ArenaVector<const SqlParameter*> markers(arena);
  Walk(statement, [&](const SqlNode& node) {
    if (node.Is<SqlParameter>()) markers.push_back(&node.As<SqlParameter>());
    return WalkStep::kDescend;
  });
  std::sort(markers.begin(), markers.end(), [](const SqlNode* a, const SqlNode* b) {
    return std::pair(a->span().begin, a->id()) < std::pair(b->span().begin, b->id());
  });
  markers.resize(std::unique(markers.begin(), markers.end()) - markers.begin());
  for (const SqlParameter* marker : markers) {
    if ((marker->name() == nullptr) != (markers[0]->name() == nullptr)) {
      Fail("INVALID_QUERY_MIXED_QUERY_PARAMETERS", marker->span(),
           "a statement has either named or positional markers, not both");
    }
  }
  return markers.span();
}

void BindMarkers(Validator& cx, const SqlNode& statement,
                 std::span<const ParameterArgument> arguments) {
  const std::span<const SqlParameter* const> markers = FindMarkers(cx.arena, statement);
  if (markers.empty() || arguments.empty()) return;
  const NameIndex index(cx.arena, arguments.size(),
                        [&](size_t i) { return Name(arguments[i].name); });
  for (size_t i = 0; i < markers.size(); ++i) {
    size_t position = i;
    if (const SqlIdentifier* name = markers[i]->name()) {
      uint32_t found = index.First(Name(name->name()));
      while (found != NameIndex::kEnd && arguments[found].name != name->name()) {
        found = index.Next(found);
      }
      position = found;
    }
    if (position < arguments.size()) MarkersOf(cx).values[markers[i]] = arguments[position].value;
  }
  RefuseStoredMarkers(statement);
}

const RexNode* OpenParameter(RexBuilder& rex, size_t position, DataType type) {
  const RexNode* const number =
      rex.Literal(TypeKind::kInt, Value::Int(static_cast<int64_t>(position) + 1));
  return rex.Call(kParameter, type, {&number, 1});
}

std::optional<size_t> PositionOfOpenParameter(const RexNode* node) {
  const auto* call = node->TryAs<RexCall>();
  if (call == nullptr || &call->function() != &kParameter) return std::nullopt;
  return call->operand(0)->As<RexLiteral>().value().as_int() - 1;
}

void RefuseUnboundMarkers(Validator& cx, const SqlNode& statement) {
  for (const SqlParameter* marker : FindMarkers(cx.arena, statement)) ResolveParameter(cx, *marker);
}

const RexNode* ResolveParameter(Validator& cx, const SqlParameter& marker) {
  if (cx.parameters != nullptr) {
    if (const RexNode* const* value = cx.parameters->values.Find(&marker)) return *value;
  }
  Fail("UNBOUND_SQL_PARAMETER", marker.span(), "no value was given for the marker ",
       Quoted(marker.name() != nullptr ? Concat(':', marker.name()->name()) : "?"));
}

}  // namespace aragonite

// GROUP BY: its keys, and the grouping sets that ROLLUP, CUBE and GROUPING SETS stand for.

#include <algorithm>

#include "base/failure.h"
#include "base/stack_guard.h"
#include "rex/rex_walk.h"
#include "validator/expression.h"
#include "validator/select_block.h"

namespace aragonite {
namespace {

// Positions among the block's keys.
using KeySet = std::span<const uint32_t>;
using KeySets = std::span<const KeySet>;

class GroupByResolver {
 public:
  GroupByResolver(Validator& cx, const Scope& scope)
      : cx_(cx), scope_(scope), block_(*scope.block) {
    for (const Definition& definition : block_.definitions) {
      value_of_.Insert(definition.column, definition.value);
      defined_columns_.Add(definition.column->id());
      name_of_.Insert(definition.value, definition.column->name());
    }
  }

  uint32_t AddKey(const SqlNode& node) {
    const RexNode* value = ResolveKey(node);
    if (position_of_.Insert(value, static_cast<uint32_t>(block_.keys.size()))) {
      block_.keys.push_back({nullptr, value, &node});
    }
    return *position_of_.Find(value);
  }

  // A list of items means each combination of one set from every item.
  KeySets Product(SqlListView<SqlNode> items) {
    KeySets product = One({});
    for (const SqlNode* item : items) {
      const KeySets factor = Expand(*item);
      CheckCount(product.size() * factor.size(), item->span());
      ArenaVector<KeySet> sets(cx_.arena);
      for (const KeySet left : product) {
        for (const KeySet right : factor) sets.push_back(Joined(left, right));
      }
      product = sets.span();
    }
    return product;
  }

  KeySets Expand(GroupingWord word, SqlListView<SqlNode> items) {
    if (word == GroupingWord::kNone) return Product(items);
    ArenaVector<KeySet> parts(cx_.arena);
    for (const SqlNode* item : items) {
      parts.append(Expand(*item));
      CheckCount(parts.size(), item->span());
    }
    if (word == GroupingWord::kSets) return parts.span();

    // Both are built from the smallest set up, and listed from the largest down.
    ArenaVector<KeySet> sets(cx_.arena, One({}));
    for (size_t i = 0; i < parts.size(); ++i) {
      if (word == GroupingWord::kRollup) {
        sets.push_back(Joined(sets.back(), parts[i]));
      } else {
        for (const KeySet set : sets.span())
          sets.push_back(Joined(parts[parts.size() - 1 - i], set));
      }
      CheckCount(sets.size(), items.node()->span());
    }
    std::reverse(sets.begin(), sets.end());
    return sets.span();
  }

  // With grouping sets a key may be nulled, so it cannot be its input's column.
  void NameKeys() {
    for (Definition& key : block_.keys) {
      const auto* column = key.value->TryAs<RexColumn>();
      if (column != nullptr && block_.input_columns.Contains(column->id())) {
        key.column = block_.grouping_sets.empty() ? column : cx_.rex.NewColumnLike(column);
      } else {
        const std::string_view* name = name_of_.Find(key.value);
        key.column = cx_.rex.NewColumn(name != nullptr ? *name : "key", key.value->type());
      }
    }
  }

 private:
  const RexNode* ResolveKey(const SqlNode& node) {
    const auto ordinal = cx_.dialect.Has(Feature::kGroupByOrdinal) ? OrdinalOf(node) : std::nullopt;
    if (ordinal && (*ordinal < 1 || *ordinal > static_cast<int64_t>(block_.items.size()))) {
      Fail("GROUP_BY_POS_OUT_OF_RANGE", node.span(), "the select list has no item ", *ordinal,
           "; it has ", block_.items.size());
    }
    const RexNode* value =
        ordinal ? block_.columns[*ordinal - 1] : ResolveExpression(cx_, scope_, node);
    if (Reads(value, block_.aggregate_columns)) {
      Fail(ordinal ? "GROUP_BY_POS_AGGREGATE" : "GROUP_BY_AGGREGATE", node.span(),
           "an aggregate cannot be a grouping key");
    }
    if (Reads(value, block_.window_columns)) {
      Fail("UNSUPPORTED_EXPR_FOR_OPERATOR", node.span(),
           "a window function cannot be a grouping key");
    }
    return WithItemsInlined(value, node.span());
  }

  // Keys are computed before the select list, so they cannot read its columns.
  const RexNode* WithItemsInlined(const RexNode* key, SourceSpan span) {
    if (value_of_.size() == 0) return key;
    return RewriteTopDown(cx_.rex, key, [&](const RexNode* node) -> const RexNode* {
      const RexNode* const* defined = value_of_.Find(node);
      if (defined == nullptr) return nullptr;
      if (Reads(*defined, defined_columns_)) {
        Fail("UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_GROUP_BY", span,
             "an item that reads an alias of its own select list cannot be a grouping key");
      }
      if ((*defined)->is_volatile() && node != key) {
        FailNotImplemented(span, "a key computed from an item that changes with each call");
      }
      return *defined;
    });
  }

  KeySets Expand(const SqlNode& item) {
    CheckStack(item.span());
    if (const auto* grouping = item.TryAs<SqlGrouping>())
      return Expand(grouping->word(), grouping->items());
    return One({cx_.arena.New<uint32_t>(AddKey(item)), 1});
  }

  KeySets One(KeySet set) { return {cx_.arena.New<KeySet>(set), 1}; }

  KeySet Joined(KeySet a, KeySet b) {
    ArenaVector<uint32_t> both(cx_.arena, a.size() + b.size());
    both.append(a);
    both.append(b);
    return both.span();
  }

  void CheckCount(size_t count, SourceSpan span) const {
    const uint32_t limit = cx_.settings.limits.max_grouping_sets;
    if (count > limit) FailLimit(span, "max_grouping_sets", limit);
  }

  Validator& cx_;
  const Scope& scope_;
  SelectBlock& block_;
  ColumnSetBuilder defined_columns_{cx_.arena};
  ArenaMap<const RexNode*, const RexNode*> value_of_{cx_.arena};
  ArenaMap<const RexNode*, std::string_view> name_of_{cx_.arena};
  ArenaMap<const RexNode*, uint32_t> position_of_{cx_.arena};
};

}  // namespace

void ResolveGroupBy(Validator& cx, const Scope& scope, const SqlGroupBy& group_by) {
  SelectBlock& block = *scope.block;
  block.has_group_by = true;
  GroupByResolver resolver(cx, scope);
  const std::span<const SqlNode* const> items = group_by.items().nodes();
  const bool has_sets = std::any_of(items.begin(), items.end(),
                                    [](const SqlNode* item) { return item->Is<SqlGrouping>(); });
  if (group_by.suffix() == GroupingWord::kSets) {
    for (const SqlNode* item : items) resolver.AddKey(*item);
    block.grouping_sets = resolver.Expand(GroupingWord::kSets, group_by.sets());
  } else if (has_sets || group_by.suffix() != GroupingWord::kNone) {
    block.grouping_sets = resolver.Expand(group_by.suffix(), group_by.items());
  } else {
    for (const SqlNode* item : items) resolver.AddKey(*item);
  }
  resolver.NameKeys();
}

}  // namespace aragonite

#include "aragonite/ast/walk.h"

#include <algorithm>
#include <vector>

#include "aragonite/ast/sql_builder.h"
#include "ast/node_fields.h"

namespace aragonite {
namespace {

// A node whose children are being visited.
struct Frame {
  const SqlNode* node;
  size_t next_child;
};

// A frame for each level of a tree. Most trees are low, and need no malloc.
class FrameStack {
 public:
  FrameStack() = default;
  FrameStack(const FrameStack&) = delete;
  FrameStack& operator=(const FrameStack&) = delete;

  [[nodiscard]] bool empty() const { return size_ == 0; }
  Frame& Top() { return size_ <= kInlineFrames ? inline_[size_ - 1] : spilled_.back(); }
  void Push(const SqlNode& node) {
    if (++size_ > kInlineFrames) spilled_.emplace_back();
    Top() = {&node, 0};
  }
  void Pop() {
    if (size_-- > kInlineFrames) spilled_.pop_back();
  }

 private:
  static constexpr size_t kInlineFrames = 32;

  Frame inline_[kInlineFrames];
  std::vector<Frame> spilled_;
  size_t size_ = 0;
};

bool EqualButForChildren(const SqlNode& a, const SqlNode& b) {
  if (a.kind() != b.kind() || a.children().size() != b.children().size() ||
      SqlNodeAccess::Attributes(a) != SqlNodeAccess::Attributes(b)) {
    return false;
  }
  if (a.Is<SqlLiteral>()) return a.As<SqlLiteral>().text() == b.As<SqlLiteral>().text();
  if (!a.Is<SqlIdentifier>()) return true;
  const std::span<const SqlNamePart> parts = a.As<SqlIdentifier>().parts();
  return std::equal(parts.begin(), parts.end(), b.As<SqlIdentifier>().parts().begin(),
                    [](const SqlNamePart& x, const SqlNamePart& y) { return x.text == y.text; });
}

}  // namespace

bool Walk(const SqlNode& root, FunctionRef<WalkStep(const SqlNode&)> visit) {
  FrameStack frames;
  const auto enter = [&](const SqlNode& node) {
    const WalkStep step = visit(node);
    if (step == WalkStep::kDescend && !node.children().empty()) frames.Push(node);
    return step != WalkStep::kStop;
  };
  if (!enter(root)) return false;
  while (!frames.empty()) {
    Frame& frame = frames.Top();
    const SqlNode* child = frame.node->children()[frame.next_child++];
    if (frame.next_child == frame.node->children().size()) frames.Pop();
    if (child != nullptr && !enter(*child)) return false;
  }
  return true;
}

const SqlNode* Rewrite(SqlBuilder& builder, const SqlNode& root,
                       FunctionRef<const SqlNode*(const SqlNode&)> replace) {
  FrameStack frames;
  frames.Push(root);
  // The rewritten children of the nodes in `frames`.
  std::vector<const SqlNode*> done;
  while (!frames.empty()) {
    Frame& frame = frames.Top();
    const std::span<const SqlNode* const> before = frame.node->children();
    if (frame.next_child < before.size()) {
      if (const SqlNode* child = before[frame.next_child++]) {
        frames.Push(*child);
      } else {
        done.push_back(nullptr);
      }
      continue;
    }
    const std::span<const SqlNode* const> after = std::span(done).last(before.size());
    const bool changed = !std::equal(before.begin(), before.end(), after.begin());
    const SqlNode* node = changed ? builder.WithChildren(*frame.node, after) : frame.node;
    const SqlNode* replacement = replace(*node);
    done.resize(done.size() - before.size());
    done.push_back(replacement != nullptr ? replacement : node);
    frames.Pop();
  }
  return done.back();
}

bool StructurallyEqual(const SqlNode& a, const SqlNode& b) {
  if (!EqualButForChildren(a, b)) return false;
  FrameStack left;
  FrameStack right;
  left.Push(a);
  right.Push(b);
  while (!left.empty()) {
    Frame& frame = left.Top();
    if (frame.next_child == frame.node->children().size()) {
      left.Pop();
      right.Pop();
      continue;
    }
    const SqlNode* x = frame.node->children()[frame.next_child];
    const SqlNode* y = right.Top().node->children()[frame.next_child++];
    if (x == y) continue;
    if (x == nullptr || y == nullptr || !EqualButForChildren(*x, *y)) return false;
    left.Push(*x);
    right.Push(*y);
  }
  return true;
}

}  // namespace aragonite

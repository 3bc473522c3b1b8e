// Greedy shrinking: from the root down, replaces each node by the simplest text of its sort or by a
// part of itself, and sweeps again until nothing helps. Every step shortens the source, so it ends.
// No step can make a program undefined (see Node).
#include "shrink.h"

#include <set>
#include <utility>

namespace hone::random {
namespace {

struct Shrinker {
  Program& program;
  const std::function<bool(const std::string&)>& still_fails;
  std::string source = to_source(program);
  std::set<std::string> rejected{};

  bool try_replacement(Node& node, Node replacement) {
    Node original = std::exchange(node, std::move(replacement));
    std::string candidate = to_source(program);
    if (candidate.size() < source.size() && !rejected.contains(candidate)) {
      if (still_fails(candidate)) {
        source = std::move(candidate);
        return true;
      }
      rejected.insert(std::move(candidate));
    }
    node = std::move(original);
    return false;
  }

  // An exit that moves to an outer loop could take some invocations past a barrier.
  [[nodiscard]] bool may_move(const Node& node) const {
    const std::string text = to_text(node);
    return !program.needs_convergence || !(mentions(text, "break") || mentions(text, "continue"));
  }

  void find_stand_ins(const Node& node, const std::string& sort, std::vector<Node>& found) const {
    for (const Node& child : node.children) {
      if (child.sort != sort) {
        find_stand_ins(child, sort, found);
      } else if (may_move(child)) {
        found.push_back(child);
      }
    }
  }

  void shrink(Node& node) {
    std::vector<Node> candidates;
    if (node.simplest) candidates.push_back({.text = *node.simplest, .sort = node.sort});
    // The statements of a list are removed one by one below.
    if (!node.sort.empty() && !node.text.empty()) find_stand_ins(node, node.sort, candidates);
    for (Node& candidate : candidates) {
      if (try_replacement(node, std::move(candidate))) return shrink(node);
    }
    // From the back, so that a variable's uses go before its declaration.
    for (size_t index = node.children.size(); index-- > 0;) shrink(node.children[index]);
  }
};

}  // namespace

Program shrink(Program program, const std::function<bool(const std::string& source)>& still_fails) {
  Shrinker shrinker{program, still_fails};
  for (std::string before; before != shrinker.source;) {
    before = shrinker.source;
    for (size_t index = program.declarations.size(); index-- > 0;)
      shrinker.shrink(program.declarations[index].definition);
  }
  return program;
}

}  // namespace hone::random

// Narrows barriers to the memory that the module can change, and merges those with no access between them.
//
// A control barrier with no semantics keeps none: drivers give that form a meaning of their own.
#include "passes/passes.h"

namespace hone {
namespace {

constexpr uint32_t device_classes = MemorySemantics::UniformMemory | MemorySemantics::ImageMemory;
constexpr uint32_t all_classes = device_classes | MemorySemantics::WorkgroupMemory | MemorySemantics::OutputMemory;
constexpr uint32_t orders = MemorySemantics::Acquire | MemorySemantics::Release | MemorySemantics::AcquireRelease;

// The operands of a barrier that has only constants.
struct Barrier {
  std::optional<Scope> execution;
  Scope memory;
  uint32_t semantics;

  bool operator==(const Barrier&) const = default;
};

// From narrow to wide; negative for a scope that is not in that order.
int rank(Scope scope) {
  constexpr std::array order{Scope::Invocation, Scope::Subgroup, Scope::Workgroup, Scope::QueueFamily, Scope::Device};
  const auto* const found = std::ranges::find(order, scope);
  return found != order.end() ? static_cast<int>(found - order.begin()) : -1;
}

std::optional<Barrier> decode(Node* node) {
  resolve_operands(node);
  if (!std::ranges::all_of(*node, [](const Node* operand) { return operand->op == Op::Constant; })) return std::nullopt;
  Barrier barrier{std::nullopt, Scope{literal_of(node, node->size - 2)}, literal_of(node, node->size - 1)};
  if (node->op == Op::ControlBarrier) barrier.execution = Scope{literal_of(node, 0)};
  const bool is_ranked = rank(barrier.memory) >= 0 && rank(barrier.execution.value_or(Scope::Invocation)) >= 0;
  return is_ranked && (barrier.semantics & MemorySemantics::SequentiallyConsistent) == 0 ? std::optional(barrier)
                                                                                         : std::nullopt;
}

void encode(Module& module, Node* node, const Barrier& barrier) {
  const auto word = [&](auto value) { return module.constant((*node)[0]->type, static_cast<uint32_t>(value)); };
  node->op = barrier.execution ? Op::ControlBarrier : Op::MemoryBarrier;
  const std::array operands{word(barrier.execution.value_or(barrier.memory)), word(barrier.memory),
                            word(barrier.semantics)};
  module.set_operands(node, std::span(operands).subspan(barrier.execution ? 0 : 1));
}

std::optional<Barrier> merge(const Barrier& a, const Barrier& b) {
  if (a == b) return a;
  if ((a.semantics & orders) == 0 || (a.semantics & orders) != (b.semantics & orders)) return std::nullopt;
  // No class is to be ordered at a wider scope than it was. Workgroup memory has no wider one.
  const Barrier &wide = rank(a.memory) >= rank(b.memory) ? a : b, &narrow = &wide == &a ? b : a;
  const uint32_t free = narrow.memory == Scope::Workgroup ? uint32_t{MemorySemantics::WorkgroupMemory} : 0;
  if (wide.memory != narrow.memory && (narrow.semantics & all_classes & ~wide.semantics & ~free) != 0)
    return std::nullopt;
  const auto execution_rank = [](const Barrier& barrier) { return barrier.execution ? rank(*barrier.execution) : -1; };
  return Barrier{(execution_rank(a) >= execution_rank(b) ? a : b).execution, wide.memory, a.semantics | b.semantics};
}

// The classes in which the module accesses nothing that can change.
uint32_t unused_classes(Context& context) {
  uint32_t unused = device_classes | MemorySemantics::WorkgroupMemory;
  for (Function* function : context.module.functions) {
    for (const Node* node : nodes_of(function)) {
      if (unused == 0) return 0;
      if (!context.effects.touches_memory(node)) continue;
      Summary summary;
      context.effects.add_own(node, summary);
      // Another shader may take part.
      if (summary.is_convergent && summary.is_ordered && grammar(node->op).category != OpCategory::barrier) return 0;
      summary.reads.add(context.places, summary.writes);
      for (const auto& [place, _] : summary.reads) {
        const Pool pool = place->root->pool;
        if (pool == Pool::device && !place->root->is_read_only) unused &= ~device_classes;
        if (pool == Pool::workgroup || pool == Pool::task_payload)
          unused &= ~uint32_t{MemorySemantics::WorkgroupMemory};
      }
    }
  }
  return unused;
}

Barrier narrowed(Barrier barrier, uint32_t unused) {
  if ((barrier.semantics & all_classes & ~unused) != 0 || !barrier.execution) barrier.semantics &= ~unused;
  if ((barrier.semantics & all_classes) == MemorySemantics::WorkgroupMemory &&
      rank(barrier.memory) > rank(Scope::Workgroup)) {
    barrier.memory = Scope::Workgroup;
  }
  return barrier;
}

}  // namespace

bool merge_barriers(Context& context) {
  Module& module = context.module;
  const bool has_workgroups = std::ranges::all_of(module.entry_points, [](const Node* entry) {
    return model_of(entry) == ExecutionModel::GLCompute || model_of(entry) == ExecutionModel::TaskEXT ||
           model_of(entry) == ExecutionModel::MeshEXT;
  });
  std::optional<uint32_t> unused;
  bool changed = false;
  for (Function* function : module.functions) {
    Node* previous = nullptr;
    for (Node* node : nodes_of(function)) {
      if (node->op != Op::ControlBarrier && node->op != Op::MemoryBarrier) {
        if (previous != nullptr && !is_debug(node) &&
            (kind(node->op) > Kind::guarded || context.effects.touches_memory(node)))
          previous = nullptr;
        continue;
      }
      const std::optional<Barrier> original = decode(node);
      if (!original) {
        previous = nullptr;
        continue;
      }
      if (!unused && has_workgroups) unused = unused_classes(context);
      Barrier barrier = has_workgroups ? narrowed(*original, *unused) : *original;
      if (!barrier.execution && (barrier.semantics & all_classes) == 0 && (original->semantics & all_classes) != 0) {
        unlink(node);
        changed = true;
        continue;
      }
      const std::optional<Barrier> earlier = previous != nullptr ? decode(previous) : std::nullopt;
      if (const std::optional<Barrier> merged = earlier ? merge(*earlier, barrier) : std::nullopt) {
        barrier = *merged;
        unlink(previous);
        changed = true;
      }
      if (barrier != *original) encode(module, node, barrier), changed = true;
      previous = node;
    }
  }
  return changed;
}

}  // namespace hone

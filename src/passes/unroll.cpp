// Unrolling weighs the loop as it is against its copies, less what will fold in each once the counter is constant.
#include "passes/unroll.h"

#include "analysis/speculation.h"
#include "rules/trip_count.h"

namespace hone {
namespace {

// The most trips, and the most nodes in all the copies, with and without an Unroll hint.
constexpr uint32_t max_hinted_trips = 1024, max_hinted_size = 1 << 15;
constexpr uint32_t max_trips = 32, max_size = 1024;
// Hundreds of copies of a large body make a module that drivers are slow to compile, for little gain.
constexpr uint32_t many_trips = 64, max_size_of_many_trips = 1 << 12;
// Copies of a loop that stays make no straight code, so the driver may as well follow the hint itself.
constexpr uint32_t max_hinted_size_around_loop = 192;
// What a loop costs beyond its body: two phis' worth of header, the merge, and four branches.
constexpr uint32_t loop_overhead = 6;
// The same for an If, and for an exit in a copy, whose test is counted already.
constexpr uint32_t branch_overhead = 3, exit_overhead = 2;
// What unrolling may add where it lets a local array become values.
constexpr uint32_t array_allowance = 12;

struct Body {
  uint32_t nodes = 0;
  uint32_t repeated = 0;  // the instructions that each copy will keep
  uint32_t folded = 0;    // those that the counter's being constant removes
  uint32_t depth = 0;
  bool indexes_array = false;
  bool has_other_exits = false;
  bool keeps_loop = false;
  bool rounds_invariant_value = false;
};

// A mark of 0 says that a node will be constant in each copy. The sweep sets all of them anew.
Body measure(Label* loop, uint32_t most) {
  Body body;
  uint32_t depth = 0, exits = 0;
  bool awaits_test = false;  // of an inner loop
  for (uint32_t i = 0; i < loop->size; ++i) loop->parameters[i]->mark = is_constant(operand(loop, i)) ? 0 : 1;
  const auto will_fold = [](Node* value) {
    return value = resolve(value),
           value->mark == 0 && (!value->has(Flag::global) || value->op == Op::Literal || is_constant(value));
  };
  const auto is_local = [](const Node* chain) {
    const Type* whole = pointee(operand(chain, 0)->type);
    return storage_of(chain) == StorageClass::Function && whole != nullptr && element_count(whole) != 0;
  };
  for (Node* node : Range(loop->next, loop->last)) {
    if (is_debug(node)) continue;
    body.nodes += weight_of(node);
    if (body.nodes > most) break;
    node->mark = 1;
    body.rounds_invariant_value |= rounds_invariant_value(node);
    if (is_label(node)) {
      for (Node* parameter : as_label(node)->parameters) parameter->mark = 1, ++body.repeated;
      if (node == as_label(node)->head) body.depth = std::max(body.depth, ++depth);
      if (node->op == Op::End) --depth;
      if (node->op == Op::If && std::exchange(awaits_test, false))
        body.keeps_loop |= std::ranges::none_of(*operand(node, 0), will_fold);
      awaits_test |= node->op == Op::Loop;
      if (node == as_label(node)->head && !(node->op == Op::If && will_fold((*node)[0])))
        body.repeated += node->op == Op::Loop ? loop_overhead : branch_overhead;
    } else if (node->op == Op::Jump) {
      exits += target_of(node) == loop->last ? 1 : 0;
    } else if (is_access_chain(node->op) && is_local(node) && std::ranges::all_of(node->from(1), will_fold)) {
      body.indexes_array |= !std::ranges::all_of(node->from(1), is_constant);
      node->mark = 0;
      ++body.folded;
    } else if (node->op == Op::Load || node->op == Op::Store) {
      const Node* pointer = operand(node, 0);
      ++(is_access_chain(pointer->op) && pointer->mark == 0 ? body.folded : body.repeated);
    } else if (kind(node->op) <= Kind::guarded && std::ranges::all_of(*node, will_fold)) {
      node->mark = 0;
      ++body.folded;
    } else {
      ++body.repeated;
    }
  }
  body.has_other_exits = exits > 1;
  return body;
}

bool pays(const Context& context, const Body& body, uint32_t trips, size_t parameters) {
  const uint64_t rolled = body.repeated + body.folded + loop_overhead + parameters;
  const uint64_t unrolled = uint64_t{trips} * (body.repeated + (body.has_other_exits ? parameters + exit_overhead : 0));
  return unrolled <= rolled + (body.indexes_array && !context.settings.for_size ? array_allowance : 0);
}

// The loop's own body becomes the last copy, in which an exit test is known to leave.
void unroll(Context& context, Label* loop, uint32_t trips) {
  Cloner& cloner = context.cloner;
  Node *first = loop->next, *back_edge = terminator(loop);
  for (Node* node : Range(first, back_edge)) {
    if (node->op == Op::Scope) as_label(node)->control = 0;
  }
  for (uint32_t trip = 0; trip < trips; ++trip) {
    for (uint32_t i = 0; i < loop->size; ++i) cloner.map(loop->parameters[i], (*loop)[i]);
    cloner.clone(first, back_edge, first);
    for (uint32_t i = 0; i < loop->size; ++i) (*loop)[i] = cloner.mapped((*back_edge)[i]);
  }
  cloner.forget();
  back_edge->op = Op::Unreachable;
  back_edge->size = 0;
  turn_into_scope(loop);
}

}  // namespace

bool try_unroll(Context& context, Label* loop, uint32_t depth) {
  const bool is_forbidden = (loop->control & LoopControl::DontUnroll) != 0;
  const bool is_hinted =
      (loop->control & LoopControl::Unroll) != 0 && (!context.settings.for_size || context.settings.legalizes_hlsl);
  const std::optional<uint32_t> trips = count_trips(context.module, loop,
                                                    is_forbidden ? 0
                                                    : is_hinted  ? max_hinted_trips
                                                                 : max_trips);
  if (!trips) return false;
  if (*trips > 0) {
    // What leaves the loop would have to be chosen among the copies.
    if (!context.settings.legalizes_hlsl && !can_gain_edges(loop->last)) return false;
    const uint64_t allowed = *trips == 1 || is_hinted ? max_hinted_size : max_size;
    const auto most = static_cast<uint32_t>(std::min(allowed, context.unrolling_budget) / *trips);
    const Body body = measure(loop, most);
    const uint64_t growth = uint64_t{body.nodes} * *trips;
    if (body.nodes > most) return false;
    if (body.rounds_invariant_value && !context.settings.legalizes_hlsl) return false;
    if (body.has_other_exits && depth + body.depth > limits::grown_nesting) return false;
    if (body.keeps_loop && !body.indexes_array && *trips > 1 && growth > max_hinted_size_around_loop) return false;
    if (*trips > many_trips && growth > max_size_of_many_trips && !context.settings.legalizes_hlsl) return false;
    if (!is_hinted && !pays(context, body, *trips, loop->size)) return false;
    context.unrolling_budget -= growth;
  }
  unroll(context, loop, *trips);
  return true;
}

}  // namespace hone

#include "rules/trip_count.h"

#include <boost/container/small_vector.hpp>

#include "rules/evaluate.h"

namespace hone {
namespace {

constexpr uint32_t max_expression_size = 24;
constexpr size_t max_counters = 8;
constexpr size_t max_conditions = 8;

// The loop's parameters that start as constants, in one iteration after another.
class Simulation {
 public:
  Simulation(const Module& module, const Label* loop) : controls_(module.float_controls), back_edge_(terminator(loop)) {
    for (uint32_t i = 0; i < loop->size && counters_.size() < max_counters; ++i) {
      if (const std::optional<Lanes> start = lanes_of(operand(loop, i)))
        counters_.push_back({loop->parameters[i], i, start});
    }
  }

  std::optional<Lanes> value_of(const Node* node) const {
    uint32_t budget = max_expression_size;
    return value_of(node, budget);
  }

  void advance() {
    auto next = counters_;
    for (Counter& counter : next) counter.value = value_of(operand(back_edge_, counter.index));
    counters_.clear();
    std::ranges::copy_if(next, std::back_inserter(counters_),
                         [](const Counter& counter) { return counter.value.has_value(); });
  }

 private:
  struct Counter {
    const Node* parameter;
    uint32_t index;
    std::optional<Lanes> value;
  };

  std::optional<Lanes> value_of(const Node* node, uint32_t& budget) const {
    if (node->has(Flag::global)) return lanes_of(node);
    if (node->op == Op::Parameter) {
      const auto found = std::ranges::find(counters_, node, &Counter::parameter);
      return found != counters_.end() ? found->value : std::nullopt;
    }
    std::array<Lanes, 3> operands;
    if (kind(node->op) > Kind::guarded || !is_plain(node->type) || node->size > operands.size() || budget == 0)
      return std::nullopt;
    // What a device does with a relaxed float, or with rounding of its own, is not what the evaluator does.
    if (node->has(Flag::decorated | Flag::relaxed) && node->type->shape.kind == ScalarKind::floating)
      return std::nullopt;
    --budget;
    for (uint32_t i = 0; i < node->size; ++i) {
      const std::optional<Lanes> value = value_of(operand(node, i), budget);
      if (!value) return std::nullopt;
      operands[i] = *value;
    }
    return evaluate(node->op, node->type->shape, std::span(operands).first(node->size), controls_);
  }

  FloatControls controls_;
  const Node* back_edge_;
  boost::container::small_vector<Counter, max_counters> counters_;
};

// The loop ends for certain when `value` is `outcome`.
struct Condition {
  const Node* value;
  bool outcome;
};
using Conditions = boost::container::small_vector<Condition, max_conditions>;

void add_conditions(const Node* value, bool outcome, Conditions& conditions, uint32_t depth = 3) {
  if (depth > 0 && value->op == Op::LogicalNot)
    return add_conditions(operand(value, 0), !outcome, conditions, depth - 1);
  if (const auto parts = conjuncts_of(value, !outcome); parts && depth > 0) {
    for (const Node* part : *parts) add_conditions(part, outcome, conditions, depth - 1);
  } else if (conditions.size() < max_conditions) {
    conditions.push_back({value, outcome});
  }
}

}  // namespace

std::optional<uint32_t> count_trips(const Module& module, const Label* loop, uint32_t most) {
  Conditions conditions;
  for (Node* node = loop->next; node != loop->last; node = next_in_arm(node)) {
    if (const std::optional<ExitTest> test = as_exit_test(node, loop))
      add_conditions(operand(node, 0), test->exits_if_true, conditions);
  }
  Simulation simulation(module, loop);
  for (uint32_t trips = 0; trips <= most && !conditions.empty(); ++trips, simulation.advance()) {
    for (size_t i = conditions.size(); i-- > 0;) {
      const std::optional<Lanes> value = simulation.value_of(conditions[i].value);
      if (value && (value->bits[0] != 0) == conditions[i].outcome) return trips;
      if (!value) conditions.erase(conditions.begin() + static_cast<ptrdiff_t>(i));
    }
  }
  return std::nullopt;
}

bool passes_at_first(const Module& module, const Label* loop, const ExitTest& test) {
  const std::optional<Lanes> value = Simulation(module, loop).value_of(operand(test.head, 0));
  return value && (value->bits[0] != 0) != test.exits_if_true;
}

}  // namespace hone

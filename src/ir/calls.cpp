#include "ir/calls.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/error.h"

namespace hone {

void order_functions(Module& module, const std::function<void(Function*)>& discover) {
  enum class State : uint8_t { unseen, open, done };
  struct Task {
    Function* function;
    bool finishes;
  };
  boost::unordered_flat_map<Function*, State> states;
  std::vector<Task> tasks;
  const auto schedule = [&](Function* function) { tasks.push_back({function, false}); };

  for (const Node* entry : module.entry_points) schedule(function_of(entry));
  for (const Node* node : module.retained) for_each_function_operand(node, schedule);
  std::ranges::reverse(tasks);
  module.functions.clear();
  while (!tasks.empty()) {
    const auto [function, finishes] = tasks.back();
    tasks.pop_back();
    State& state = states[function];
    if (finishes) {
      state = State::done;
      module.functions.push_back(function);
    } else if (state == State::open) {
      reject("function '{}' is recursive", module.name(function));
    } else if (state == State::unseen) {
      state = State::open;
      tasks.push_back({function, true});
      if (discover) discover(function);
      for (const Node* node : nodes_of(function)) for_each_function_operand(node, schedule);
    }
  }
}

}  // namespace hone

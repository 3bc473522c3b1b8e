// How often a loop goes round, found by running its exit tests with the constant evaluator.
#pragma once

#include "ir/module.h"

namespace hone {

// An If in a loop's own arm that leaves the loop on one side and goes on on the other.
struct ExitTest {
  Label* head;
  bool exits_if_true;

  Label* exit_arm() const { return exits_if_true ? head : head->following; }
  Label* other_arm() const { return exits_if_true ? head->following : head; }
};
std::optional<ExitTest> as_exit_test(Node* node, const Label* loop);

// A bound on the times that the back edge is taken, if there is one of at most `most`. Other exits may
// end the loop sooner.
std::optional<uint32_t> count_trips(const Module& module, const Label* loop, uint32_t most);

// Whether the test lets the first iteration pass, for certain.
bool passes_at_first(const Module& module, const Label* loop, const ExitTest& test);

}  // namespace hone

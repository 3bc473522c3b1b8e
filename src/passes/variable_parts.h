// The first half of promotion: which parts of a function's variables can become values, and where
// each is live.
//
// A variable is a tree of parts. An array or a struct that is only indexed by constants is split. A
// part that is not split is a value, unless something indexes it dynamically: then it stays in memory.
// A variable whose address goes anywhere but to a load, a store or an access chain stays whole.
#pragma once

#include "passes/context.h"

namespace hone {

struct Part {
  enum class Fate : uint8_t { value, split, memory, inside };  // `inside` a part that is not split

  Type* type;
  uint32_t root;    // the part that is the whole variable
  uint32_t parent;  // 0 for a root
  uint32_t depth;
  uint32_t first_child = 0;
  Fate fate = Fate::value;
  uint32_t owner = 0;        // itself, or the part that it is inside
  Node* variable = nullptr;  // of a root, and of a part in memory once it has its own

  // For a value, in positions of events. Outside [begin, end) nothing needs it.
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t first_access = 0;
  uint32_t last_access = 0;
  uint32_t last_store = 0;

  // For a root: a bound on the instructions that splitting adds.
  uint32_t whole_accesses = 0;
  uint32_t part_count = 0;
  // Likewise on the parameters: the constructs that stores stand in, to aggregates and to anything else.
  uint32_t whole_crossings = 0;
  uint32_t crossings = 0;
  uint32_t constructs_before = 0;  // of any part: how many had been opened by its declaration or its last store
};

// A label, a jump, or a node that declares, indexes, loads or stores a part.
struct Event {
  Node* node;
  uint32_t part = 0;
  uint32_t arm = 0;   // the position of the label that opens its arm
  uint32_t loop = 0;  // and of the innermost Loop around it, or 0
};

// A label's mark is its position. A pointer's is its part, and its operands are the variable and all
// the indices from it.
struct VariableParts {
  std::vector<Part> parts;  // the first stands for none
  std::vector<Event> events;
  std::vector<std::pair<uint32_t, uint32_t>> carried;  // a loop's position and a part that it changes, sorted
  bool has_work = false;
  bool has_edited = false;  // has joined chains, or dropped a copy of a pointer

  bool is_kept_whole(uint32_t part) const { return parts[parts[part].root].fate == Part::Fate::memory; }

  // Calls `visit` with each value at or under a part that is split or is a value.
  template <class Visit>
  void for_each_value(uint32_t part, Visit visit) const {
    const Part& whole = parts[part];
    if (whole.fate == Part::Fate::value) visit(part);
    if (whole.fate != Part::Fate::split) return;
    for (uint32_t i = 0; i < element_count(whole.type); ++i) for_each_value(whole.first_child + i, visit);
  }
};

// Looks at the local variables that have all of `required_flags`, and at `privates`.
VariableParts find_variable_parts(Context& context, Function* function, uint16_t required_flags, Nodes privates);

}  // namespace hone

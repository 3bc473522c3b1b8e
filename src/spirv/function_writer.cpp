// Turns constructs back into blocks, in the shapes that drivers and translators know best.
//
// A loop is header, test, body, step. An empty arm is no block, and a phi whose inputs agree is no phi.
// An image or a sampler is loaded, and paired, in each block that uses it, as SPIR-V demands.
#include "spirv/function_writer.h"

#include "ir/error.h"
#include "ir/escapes.h"
#include "ir/exit_test.h"
#include "ir/limits.h"
#include "ir/print.h"
#include "spirv/constant_operands.h"

namespace hone {
namespace {

constexpr uint32_t no_edge = UINT32_MAX;

bool is_made_in_each_block(const Node* node) {
  return (node->op == Op::SampledImage || (node->op == Op::Load && node->size == 1)) && is_handle(node->type) &&
         node->type->op != Op::TypeAccelerationStructureKHR && is_remade(node);
}

bool is_same_line(const Node* a, const Node* b) {
  return a == b || (a != nullptr && b != nullptr && std::ranges::equal(*a, *b));
}

// A label's mark is its index in `targets_`, and a handle's is the block in which it was last made.
class FunctionWriter {
 public:
  FunctionWriter(Encoder& encoder, Function* function, Section& out)
      : encoder_(encoder), module_(encoder.module), function_(function), out_(out) {}

  void write() {
    const Node* line = module_.locations[function_->location].line;
    if (line != nullptr) encoder_.write_line(out_, line);
    emit(out_, Op::Function, {id((*function_->type)[0]), id(function_), function_->control, id(function_->type)});
    for (Node* parameter : function_->parameters)
      emit(out_, Op::FunctionParameter, {id(parameter->type), encoder_.define(parameter)});
    begin_block(encoder_.new_id());
    const size_t entry = out_.size();
    if (function_->debug_function != nullptr) {
      move_to(function_->next);
      write_debug(DebugOp::FunctionDefinition, {function_->debug_function, function_});
    }
    for (Node* node = function_->next; node != function_->last;) node = write_node(node);
    emit(out_, Op::FunctionEnd, {});
    out_.insert(out_.begin() + static_cast<ptrdiff_t>(entry), variables_.begin(), variables_.end());
  }

 private:
  struct Target {
    uint32_t block;
    uint32_t last_edge = no_edge;
    bool is_skipped = false;  // an empty arm, whose jump its construct takes directly
  };
  struct Edge {
    uint32_t block;
    uint32_t first_argument;
    uint32_t previous;
  };
  struct Argument {
    Node* node;
    uint32_t id;  // the same handle has another in each block
  };
  struct OpenLoop {
    Label* head;
    uint32_t continue_block;
    Node* step;  // the first node of the continue block
    size_t phis;
  };

  uint32_t id(Node* node) { return encoder_.id(resolve(node)); }
  Target& target(const Label* label) { return targets_[label->mark]; }

  Node* write_node(Node* node) {
    if (!loops_.empty() && node == loops_.back().step && !is_label(node) && block_ != loops_.back().continue_block) {
      emit(out_, Op::Branch, {loops_.back().continue_block});
      begin_block(loops_.back().continue_block);
    }
    resolve_operands(node);
    switch (node->op) {
      case Op::If:
        if (const std::optional<ExitTest> test = as_last_test(node)) return write_test(*test);
        return write_if(as_label(node));
      case Op::Switch: write_switch(as_label(node)); break;
      case Op::Loop: return write_loop(as_label(node));
      case Op::Scope:
        open(as_label(node));
        target(as_label(node)->last).block = loops_.back().continue_block;
        break;
      case Op::Else:
      case Op::Case: return enter_arm(as_label(node));
      case Op::End: close(as_label(node)); break;
      case Op::Jump: write_jump(node); break;
      default: write_instruction(node);
    }
    return walk_on(node);
  }

  void write_instruction(Node* node) {
    if (is_variable(node->op)) return encoder_.write(variables_, node);
    if (is_debug(node)) return write_description(node);
    if (is_made_in_each_block(node)) {
      node->mark = 0;
      return;
    }
    make_handles(node);
    move_to(node);
    for (uint32_t i = 0; i < node->size; ++i) {
      Node*& value = (*node)[i];
      if (value->op == Op::Constant && is_refused_constant(module_, function_, node, i))
        encoder_.write(out_, value = module_.make(Op::CopyObject, value->type, {value}));
    }
    encoder_.write(out_, node);
  }

  // An OpSampledImage is made of loads, so two levels are all that there are.
  void make_handles(const Node* user) {
    const auto is_missing = [&](const Node* node) { return is_made_in_each_block(node) && node->mark != block_; };
    const auto make = [&](Node* handle) {
      move_to(user);
      encoder_.write(out_, handle);
      handle->mark = block_;
    };
    for (Node* handle : *user) {
      if (!is_missing(handle)) [[likely]]
        continue;
      for (Node* part : *handle) {
        if (is_missing(part)) make(part);
      }
      make(handle);
    }
  }

  void write_debug(DebugOp op, Operands operands = {}) {
    const size_t at = start(out_, Op::ExtInst);
    out_.insert(out_.end(),
                {id(module_.type(Op::TypeVoid)), encoder_.new_id(), id(module_.debug_set), static_cast<uint32_t>(op)});
    for (Node* operand : operands) out_.push_back(id(operand));
    finish(out_, at);
  }

  void write_description(Node* node) {
    const Node* subject = subject_of(node);
    if (is_made_in_each_block(subject) && subject->mark != block_) return;
    if (is_variable(subject->op) && !encoder_.is_written(subject)) return;
    if (node->op == Op::DebugDeclare && subject->op != Op::Variable &&
        !std::ranges::contains(function_->parameters, subject))
      return;
    move_to(node);
    write_debug(node->op == Op::DebugDeclare ? DebugOp::Declare : DebugOp::Value, node->from(0));
  }

  void move_to(const Node* node) {
    if (node->location == location_) [[likely]]
      return;
    const Location &from = module_.locations[std::exchange(location_, node->location)],
                   &to = module_.locations[location_];
    if (to.scope != from.scope || to.inlined_at != from.inlined_at) {
      const std::array operands{to.scope, to.inlined_at};
      const size_t count = to.scope == nullptr ? 0 : to.inlined_at == nullptr ? 1 : 2;
      write_debug(count == 0 ? DebugOp::NoScope : DebugOp::Scope, Nodes(operands.data(), count));
    }
    if (is_same_line(from.line, to.line)) return;
    if (from.line != nullptr && (to.line == nullptr || to.line->op != from.line->op)) {
      from.line->op == Op::Line ? emit(out_, Op::NoLine, {}) : write_debug(DebugOp::NoLine);
    }
    if (to.line != nullptr) encoder_.write_line(out_, to.line);
  }

  void begin_block(uint32_t block) {
    emit(out_, Op::Label, {block_ = block});
    location_ = 0;
  }

  void open(Label* head) {
    if (head->op != Op::Scope && ++depth_ > limits::control_nesting) {
      fail(Fault::limit_exceeded, "control flow nests deeper than {}", limits::control_nesting);
    }
    for (Label* label = head; label != nullptr; label = label->following) {
      label->mark = static_cast<uint32_t>(targets_.size());
      targets_.push_back({0});
    }
  }

  uint32_t block_of(const Label* label) {
    uint32_t& block = target(label).block;
    return block != 0 ? block : block = encoder_.new_id();
  }

  // Records an edge from the current block, and returns the block that it goes to.
  uint32_t add_edge(const Label* label, Node* jump) {
    resolve_operands(jump);
    make_handles(jump);
    edges_.push_back({block_, static_cast<uint32_t>(arguments_.size()), target(label).last_edge});
    target(label).last_edge = static_cast<uint32_t>(edges_.size() - 1);
    for (Node* argument : *jump) arguments_.push_back({argument, id(argument)});
    return block_of(label);
  }

  bool can_skip(const Label* arm) const {
    Node* last = terminator(arm);
    return is_empty(arm) && last->op == Op::Jump && target_of(last) != function_->last &&
           target_of(last)->op == Op::End;
  }

  // The block that a construct's header branches to for this arm.
  uint32_t entrance(Label* arm, bool skips) {
    target(arm).is_skipped = skips;
    if (skips) return add_edge(target_of(terminator(arm)), terminator(arm));
    return arm->op == Op::Case ? add_edge(arm, arm) : block_of(arm);
  }

  Node* enter_arm(Label* arm) {
    if (target(arm).is_skipped) return arm->following;
    begin_block(block_of(arm));
    write_phis(arm);
    return arm->next;
  }

  void close(Label* end) {
    if (end->head->op != Op::Scope) --depth_;
    if (end->head->op == Op::Loop) loops_.pop_back();
    enter_arm(end);
  }

  void write_phis(const Label* label) {
    incoming_.clear();
    if (label->parameters.empty()) return;
    for (uint32_t edge = target(label).last_edge; edge != no_edge; edge = edges_[edge].previous)
      incoming_.push_back(edges_[edge]);
    std::ranges::reverse(incoming_);
    for (size_t i = 0; i < label->parameters.size(); ++i) {
      Node* parameter = label->parameters[i];
      const auto argument = [&](const Edge& edge) { return arguments_[edge.first_argument + i]; };
      Node* first = incoming_.empty() ? module_.undefined(parameter->type) : argument(incoming_[0]).node;
      const bool needs_own_id = parameter->has(Flag::non_uniform) && !parameter->type->opaque &&
                                can_be_merged(parameter->type) && !incoming_.empty();
      if (!needs_own_id &&
          std::ranges::all_of(incoming_, [&](const Edge& edge) { return argument(edge).node == first; })) {
        make_alias(parameter, first);
        continue;
      }
      if (!can_be_merged(parameter->type) && parameter->type->op != Op::TypeAccelerationStructureKHR &&
          !module_.has(Capability::BindlessTextureNV)) {
        reject("control flow chooses between values of type {}, which SPIR-V allows in no phi",
               print(module_, parameter->type));
      }
      const size_t at = start(out_, Op::Phi);
      out_.insert(out_.end(), {id(parameter->type), encoder_.define(parameter)});
      for (const Edge& edge : incoming_) out_.insert(out_.end(), {argument(edge).id, edge.block});
      finish(out_, at);
    }
  }

  Node* write_if(Label* head) {
    open(head);
    Label* otherwise = head->following;
    const bool skips_else = can_skip(otherwise);
    const bool skips_then =
        can_skip(head) && !(skips_else && target_of(terminator(head)) == target_of(terminator(otherwise)));
    const uint32_t if_true = entrance(head, skips_then), if_false = entrance(otherwise, skips_else);
    move_to(head);
    emit(out_, Op::SelectionMerge, {block_of(head->last), head->control});
    emit(out_, Op::BranchConditional, {id((*head)[0]), if_true, if_false});
    return enter_arm(head);
  }

  void write_switch(Label* head) {
    open(head);
    const size_t width = literal_words((*head)[0]->type);
    Section cases;
    uint32_t default_block = 0;
    bool has_skipped = false;  // a phi takes one value a block
    for (Label *before = head, *arm = head->following; arm != head->last; before = arm, arm = arm->following) {
      const bool skips = can_skip(arm) && jumps_to(terminator(arm), head->last) &&
                         !(before != head && jumps_to(terminator(before), arm)) &&
                         (!has_skipped || head->last->parameters.empty());
      if (skips) {
        for (size_t i = 0; i < arm->size; ++i) make_alias(arm->parameters[i], operand(arm, i));
      }
      has_skipped |= skips;
      const uint32_t block = entrance(arm, skips);
      if (arm->control == default_case) default_block = block;
      for (size_t at = 0; at < arm->literals.size(); at += width) {
        cases.insert(cases.end(), arm->literals.data() + at, arm->literals.data() + at + width);
        cases.push_back(block);
      }
    }
    move_to(head);
    emit(out_, Op::SelectionMerge, {block_of(head->last), head->control});
    const size_t at = start(out_, Op::Switch);
    out_.insert(out_.end(), {id((*head)[0]), default_block});
    out_.append_range(cases);
    finish(out_, at);
  }

  // An exit test of the innermost loop that does nothing else. As its first or last it needs no merge.
  std::optional<ExitTest> as_bare_test(Node* node) const {
    const std::optional<ExitTest> test = as_exit_test(node, loops_.back().head);
    const bool is_bare =
        test && is_empty(test->exit_arm()) && is_empty(test->other_arm()) && test->head->last->parameters.empty();
    return is_bare ? test : std::nullopt;
  }

  bool precedes_step(const Label* test) const {
    return next_code(test->last) == loops_.back().step && !is_label(loops_.back().step);
  }
  std::optional<ExitTest> as_last_test(Node* node) const {
    return !loops_.empty() && precedes_step(as_label(node)) ? as_bare_test(node) : std::nullopt;
  }

  Node* write_test(const ExitTest& exit_test) {
    const auto [test, exits_if_true] = exit_test;
    const OpenLoop& loop = loops_.back();
    const uint32_t exit = add_edge(loop.head->last, terminator(exit_test.exit_arm()));
    const uint32_t next = precedes_step(test) ? loop.continue_block : encoder_.new_id();
    move_to(test);
    if (block_ == block_of(loop.head)) write_loop_merge();
    emit(out_, Op::BranchConditional, {id((*test)[0]), exits_if_true ? exit : next, exits_if_true ? next : exit});
    begin_block(next);
    return test->last->next;
  }

  void write_loop_merge() {
    const Label* head = loops_.back().head;
    const size_t at = start(out_, Op::LoopMerge);
    out_.insert(out_.end(), {block_of(head->last), loops_.back().continue_block, head->control});
    out_.append_range(head->literals);
    finish(out_, at);
  }

  // The End of the loop's Scope if it has one; otherwise the additions to its counters that end it.
  static Node* find_step(Label* head) {
    for (Node* node = head->next; node != head->last; node = next_in_arm(node)) {
      if (node->op == Op::Scope) return as_label(node)->last;
    }
    const auto is_step = [](const Node* node) {
      return (node->op == Op::IAdd || node->op == Op::ISub || node->op == Op::FAdd) &&
             operand(node, 0)->op == Op::Parameter;
    };
    Node* step = terminator(head);
    while (is_step(previous_code(step))) step = previous_code(step);
    return step;
  }

  static constexpr size_t header_phi_words = 7;

  Node* write_loop(Label* head) {
    open(head);
    make_handles(head);
    move_to(head);
    emit(out_, Op::Branch, {block_of(head)});
    const uint32_t preheader = block_;
    begin_block(block_of(head));
    loops_.push_back({head, encoder_.new_id(), find_step(head), out_.size()});
    for (uint32_t i = 0; i < head->size; ++i) {
      emit(out_, Op::Phi,
           {id(head->parameters[i]->type), encoder_.define(head->parameters[i]), id((*head)[i]), preheader, 0, 0});
    }
    if (const std::optional<ExitTest> test = as_bare_test(first_branch(head))) {
      for (Node* node : Range(head->next, test->head)) write_node(node);
      return write_test(*test);
    }
    const uint32_t body = encoder_.new_id();
    write_loop_merge();
    emit(out_, Op::Branch, {body});
    begin_block(body);
    return head->next;
  }

  void write_jump(Node* jump) {
    const Label* to = target_of(jump);
    make_handles(jump);
    move_to(jump);
    if (to == function_->last)
      return jump->size == 0 ? emit(out_, Op::Return, {}) : emit(out_, Op::ReturnValue, {id((*jump)[0])});
    if (to->op != Op::Loop) return emit(out_, Op::Branch, {add_edge(to, jump)});
    for (uint32_t i = 0; i < jump->size; ++i) {
      const size_t end = loops_.back().phis + (i + 1) * header_phi_words;
      out_[end - 2] = id((*jump)[i]);
      out_[end - 1] = block_;
    }
    emit(out_, Op::Branch, {block_of(to)});
  }

  Encoder& encoder_;
  Module& module_;
  Function* function_;
  Section& out_;
  Section variables_;
  uint32_t block_ = 0;
  uint32_t location_ = 0;
  uint32_t depth_ = 0;
  std::vector<Target> targets_;
  std::vector<Edge> edges_, incoming_;
  std::vector<Argument> arguments_;
  std::vector<OpenLoop> loops_;
};

}  // namespace

void write_function(Encoder& encoder, Function* function, Section& out) {
  FunctionWriter(encoder, function, out).write();
}

}  // namespace hone

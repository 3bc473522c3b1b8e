// Inlines calls, callees first.
//
// A function's body is a Scope already, and a return is a jump to its End. So the last call of a function
// takes the body itself, and any other takes a copy. A function that will be copied is optimized once
// beforehand.
#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/calls.h"
#include "passes/descriptions.h"
#include "passes/hlsl.h"
#include "passes/passes.h"

namespace hone {
namespace {

// Lowering a function's early returns nests its code by at most this much.
constexpr uint32_t max_return_nesting = limits::nested_exits + 1;
// In instructions: a function's frame, a call, and the variable, store and load of an argument that goes by pointer.
constexpr uint64_t frame_size = 4, call_size = 4, pointer_argument_size = 3;

// What a parameter may say of the memory behind it.
constexpr std::array memory_decorations{Decoration::Aliased, Decoration::Coherent, Decoration::Volatile};

// The variable or the parameter that a logical pointer leads into, if that is plain to see.
Node* declaration_behind(Node* pointer) {
  pointer = resolve(pointer);
  if (is_address(pointer->type)) return nullptr;
  while (is_access_chain(pointer->op) || pointer->op == Op::CopyObject) pointer = operand(pointer, 0);
  return is_variable(pointer->op) || pointer->has(Flag::argument) ? pointer : nullptr;
}

// Lowering an early return adds edges to the labels that it passes, and promotion makes parameters of temporaries.
bool forbids_edges(Node* node) {
  if (is_label(node)) return node->op != Op::Function && !can_gain_edges(as_label(node));
  return node->has(Flag::temporary) && !can_be_merged(pointee(node->type));
}

struct Callee {
  uint32_t uses = 0;  // calls that are left, and whatever else needs the function
  uint32_t size = 0;
  uint32_t depth = 0;
  uint32_t returns = 0;
  bool returns_early = false;
  bool forbids_edges = false;
  bool shrinks = false;  // the module does, if every call is inlined
};

class Inliner {
 public:
  explicit Inliner(Context& context) : context_(context), module_(context.module) {}

  bool run() {
    const auto count_use = [&](Function* function) { ++callees_[function].uses; };
    for (const Node* node : module_.retained) for_each_function_operand(node, count_use);
    for (Function* function : module_.functions) {
      callees_[function].uses += function->is_entry_point ? 1 : 0;
      for (const Node* node : nodes_of(function)) for_each_function_operand(node, count_use);
    }
    for (Function* function : module_.functions) {
      Callee& self = callees_[function];
      inline_into(function, self);
      if (context_.settings.legalizes_hlsl) repair_storage_classes(module_, function);
      if (self.uses > 1 && !function->is_entry_point) prepare(function, self);
    }
    if (changed_) order_functions(module_);
    return changed_;
  }

 private:
  void inline_into(Function* function, Callee& self) {
    uint32_t depth = 0;
    for (Node* node : nodes_of(function)) {
      self.forbids_edges |= forbids_edges(node);
      if (node->op == Op::FunctionCall) {
        Function* target = as_function((*node)[0]);
        Callee& callee = callees_[target];
        if (!should_inline(target, callee, depth) || loses_decorations(node, target)) continue;
        self.forbids_edges |= callee.forbids_edges;
        self.depth = std::max(self.depth, depth + callee.depth);
        expand(node, target, callee);
      } else if (is_label(node) && node == as_label(node)->head) {
        self.depth = std::max(self.depth, node == function ? depth : ++depth);
      } else if (node->op == Op::End) {
        --depth;
      } else if (jumps_to(node, function->last)) {
        ++self.returns;
        self.returns_early |= depth > 0;
      }
    }
    if (self.returns > 1) self.depth += std::min(self.returns, max_return_nesting);
  }

  void prepare(Function* function, Callee& self) {
    changed_ |= promote_locals(context_, function);
    changed_ |= simplify(context_, function, {.is_exact = true});
    changed_ |= remove_dead_code(context_, function);
    for (const Node* node : nodes_of(function)) self.size += is_debug(node) ? 0 : weight_of(node);
    const auto pointers = static_cast<uint32_t>(std::ranges::count_if(function->parameters, is_pointer, &Node::type));
    const uint64_t frame = frame_size + function->parameters.size(),
                   call = call_size + pointer_argument_size * pointers;
    self.shrinks = uint64_t{self.size} * self.uses <= self.size + frame + call * self.uses;
  }

  bool should_inline(const Function* function, const Callee& callee, uint32_t depth) const {
    const Settings& settings = context_.settings;
    if ((function->control & FunctionControl::DontInline) != 0 && !settings.inlines_all) return false;
    if (callee.depth > 0 && depth + callee.depth > limits::grown_nesting) return false;
    if (callee.returns_early && callee.forbids_edges && !settings.legalizes_hlsl) return false;
    if (callee.uses == 1) return true;
    return callee.size <= context_.inlining_budget && (callee.shrinks || !settings.for_size || settings.inlines_all);
  }

  // An address is taken as Aliased anyway.
  bool loses_decorations(const Node* call, const Function* function) const {
    for (uint32_t i = 1; i < call->size; ++i) {
      const Node* parameter = function->parameters[i - 1];
      if (!parameter->has(Flag::decorated) || !is_pointer(parameter->type) || declaration_behind((*call)[i]) != nullptr)
        continue;
      for (const Decoration decoration : std::span(memory_decorations).subspan(is_address(parameter->type) ? 1 : 0)) {
        if (module_.find_decoration(parameter, decoration) != nullptr) return true;
      }
    }
    return false;
  }

  // What a parameter's decorations say of memory now has to be said of the variable behind it.
  void pass_on_decorations(const Node* parameter, Node* argument) {
    argument = parameter->has(Flag::decorated) && is_pointer(argument->type) ? declaration_behind(argument) : nullptr;
    if (argument == nullptr) return;
    for (const Decoration decoration : memory_decorations) {
      if (module_.find_decoration(parameter, decoration) == nullptr) continue;
      if (decoration == Decoration::Aliased) {
        module_.undecorate(argument, Decoration::Restrict);
      }
      module_.decorate(argument, decoration);
      context_.places.forget();
    }
  }

  void expand(Node* call, Function* function, Callee& callee) {
    resolve_operands(call);
    for (uint32_t i = 1; i < call->size; ++i) pass_on_decorations(function->parameters[i - 1], (*call)[i]);
    Label* body = function;
    if (--callee.uses == 0) {
      link(call->previous, function);
      link(function->last, call);
    } else {
      context_.inlining_budget -= callee.size;
      const Node* before = call->previous;
      context_.cloner.clone(function, nullptr, call);
      context_.cloner.forget();
      body = as_label(before->next);
      // The copy has calls of its own if any stayed.
      for (const Node* node : nodes_of(body))
        for_each_function_operand(node, [&](Function* other) { ++callees_[other].uses; });
    }
    body->operands = call->from(1).data();
    body->size = call->size - 1;
    turn_into_scope(body);
    describe_inlining(module_, call, body);
    body->location = body->last->location = call->location;
    if (body->last->parameters.empty()) {
      replace(call, module_.undefined(call->type));
    } else {
      replace(call, body->last->parameters[0]);
    }
    if (callee.returns == 1 && goes_on(body)) dissolve(body);
    context_.has_many_exits |= callee.returns > max_return_nesting;
    changed_ = true;
  }

  Context& context_;
  Module& module_;
  boost::unordered_flat_map<const Function*, Callee> callees_;
  bool changed_ = false;
};

}  // namespace

bool inline_calls(Context& context) { return context.module.functions.size() > 1 && Inliner(context).run(); }

}  // namespace hone

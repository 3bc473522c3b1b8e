#include "passes/descriptions.h"

#include <boost/container/static_vector.hpp>

#include "ir/builder.h"
#include "ir/edit.h"

namespace hone {
namespace {

constexpr uint32_t is_local_flag = 1 << 2;

// Of a DebugInlinedAt, after its set, number, line and scope: where its own function was inlined.
constexpr uint32_t outer_operand = 4;
Node* outer_call(const Node* inlined_at) {
  return inlined_at->size > outer_operand ? (*inlined_at)[outer_operand] : nullptr;
}

// Makes each location, and each chain of calls, once for an inlined body.
class InlinedLocations {
 public:
  InlinedLocations(Module& module, const Node* call) : module_(module) {
    const Location site = module.locations[call->location];
    std::vector<Node*> operands{module.constant(module.uint_type(), source_line(module, call).line), site.scope};
    if (site.inlined_at != nullptr) operands.push_back(site.inlined_at);
    chains_[nullptr] = module.copy(module.debug_instruction(DebugOp::InlinedAt, operands));
  }

  void apply(Node* node) {
    Location location = module_.locations[node->location];
    if (location.scope == nullptr) return;
    uint32_t& moved = locations_[node->location];
    if (moved == 0) {
      location.inlined_at = extend(location.inlined_at);
      moved = module_.add_location(location);
    }
    node->location = moved;
  }

  size_t size() const { return chains_.size() + locations_.size(); }

 private:
  Node* extend(Node* chain) {
    std::vector<Node*> links;
    for (; chains_.try_emplace(chain, chains_[nullptr]).second; chain = outer_call(chain)) {
      if (chain->op != Op::NonSemantic || chain->size < outer_operand) break;
      links.push_back(chain);
    }
    Node* extended = chains_[chain];
    for (size_t i = links.size(); i-- > 0;) {
      const Nodes operands = module_.join(links[i]->from(0).first(outer_operand), {extended});
      chains_[links[i]] = extended = module_.make_global(Op::NonSemantic, links[i]->type, operands);
    }
    return extended;
  }

  Module& module_;
  boost::unordered_flat_map<Node*, Node*> chains_;
  boost::unordered_flat_map<uint32_t, uint32_t> locations_;
};

// Of the calls around a node, so many are looked at. A chain of them may be a cycle in a damaged module.
constexpr uint32_t max_calls = 64;

// The inlined calls that a node stands in, innermost first. The last is null, for the function itself.
boost::container::static_vector<const Node*, max_calls> calls_around(const Module& module, const Node* node) {
  boost::container::static_vector<const Node*, max_calls> calls{module.locations[node->location].inlined_at};
  while (calls.back() != nullptr && calls.size() < max_calls) calls.push_back(outer_call(calls.back()));
  return calls;
}

// Where a pointer starts, and its indices from there as far as they are constants.
const Node* follow(const Node* pointer, std::vector<uint32_t>& path) {
  for (; is_access_chain(pointer->op); pointer = operand(pointer, 0)) {
    for (uint32_t i = pointer->size; i-- > 1;) {
      const Node* index = operand(pointer, i);
      index->op == Op::Constant ? path.push_back(static_cast<uint32_t>(bits_of(index))) : path.clear();
    }
  }
  std::ranges::reverse(path);
  return pointer;
}

}  // namespace

void describe(Module& module, const Node* declaration, std::span<const uint32_t> path, Node* value, Node* position) {
  if (!module.spend_on_descriptions(weight_of(declaration) + path.size() / 2)) return;
  std::vector<Node*> operands(declaration->begin(), declaration->end());
  operands[1] = value;
  for (const uint32_t index : path) operands.push_back(module.constant(module.uint_type(), index));
  Builder builder(module, position);
  // A debugger forgets a description when the scope ends that it stands in, so that is the variable's own.
  const Location here = module.locations[builder.location], there = module.locations[declaration->location];
  if (here.scope != there.scope || here.inlined_at != there.inlined_at)
    builder.location = module.add_location({here.line, there.scope, there.inlined_at});
  builder.add(Op::DebugValue, nullptr, operands);
}

bool is_within_call(const Module& module, const Node* node, const Node* declaration) {
  return std::ranges::contains(calls_around(module, node), module.locations[declaration->location].inlined_at);
}

void mark_as_gone(Module& module, Node* description) {
  subject_of(description) = module.undefined(resolve(subject_of(description))->type);
}

void describe_inlining(Module& module, const Node* call, Label* body) {
  if (module.locations[call->location].scope == nullptr || module.description_budget == 0) return;
  InlinedLocations locations(module, call);
  for (Node* node : nodes_of(body)) locations.apply(node);
  module.spend_on_descriptions(locations.size());
}

void LostStores::find_declarations() {
  for (const Node* node : nodes_of(function_)) {
    if (node->op != Op::DebugDeclare) continue;
    declarations_.emplace(std::pair(base_of(resolve(subject_of(node))), module_.locations[node->location].inlined_at),
                          node);
  }
}

void LostStores::describe(Node* store) {
  if (module_.debug_set == nullptr || store->op != Op::Store) return;
  if (!std::exchange(has_searched_, true)) find_declarations();
  std::vector<uint32_t> path;
  const Node* variable = follow(operand(store, 0), path);
  for (const Node* call : calls_around(module_, store)) {
    const auto found = declarations_.find({variable, call});
    const Node* declared = found != declarations_.end() ? resolve(subject_of(found->second)) : nullptr;
    if (Type* type = declared != nullptr && is_pointer(declared->type) ? pointee(declared->type) : nullptr) {
      size_t depth = 0;
      for (; declared == variable && depth < path.size() && path[depth] < element_count(type); ++depth)
        type = element_type(type, path[depth]);
      hone::describe(module_, found->second, std::span(path).first(depth), module_.undefined(type), store);
    }
  }
}

const Node* described_global(const Module& module, const Node* node) {
  const bool is_description = node->op == Op::NonSemantic && (*node)[0] == module.debug_set &&
                              node->size > GlobalOperand::variable &&
                              DebugOp{literal_of(node, 1)} == DebugOp::GlobalVariable;
  return is_description ? (*node)[GlobalOperand::variable] : nullptr;
}

std::vector<Node*> declare_as_locals(Module& module, const Function* function, Nodes privates) {
  std::vector<Node*> declarations(privates.size());
  if (function->debug_function == nullptr || privates.empty()) return declarations;
  boost::unordered_flat_map<const Node*, const Node*> globals;
  for (const Node* node : module.retained) {
    if (const Node* variable = described_global(module, node)) globals.emplace(variable, node);
  }
  const uint32_t location = module.add_location({.scope = function->debug_function});
  for (size_t i = 0; i < privates.size(); ++i) {
    const auto global = globals.find(privates[i]);
    if (global == globals.end()) continue;
    const Nodes common = global->second->from(GlobalOperand::name).first(GlobalOperand::parent - GlobalOperand::name);
    Node* flags = module.constant(module.uint_type(), is_local_flag);
    Node* local =
        module.debug_instruction(DebugOp::LocalVariable, module.join(common, {function->debug_function, flags}));
    declarations[i] =
        module.make(Op::DebugDeclare, nullptr, {local, privates[i], module.debug_instruction(DebugOp::Expression)});
    declarations[i]->location = location;
  }
  return declarations;
}

}  // namespace hone

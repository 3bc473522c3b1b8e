#include "spirv/block_reader.h"

#include "ir/calls.h"

namespace hone {
namespace {

bool is_global(const Node* node) { return node->has(Flag::global); }
bool is_lasting(const Node* node) { return is_global(node) && !is_variable(node->op); }
// No OpUndef can stand in for it once it is gone.
bool is_void_result(const Node* node) {
  return is_value(node) && node->type->op == Op::TypeVoid && node->op != Op::NonSemantic;
}

}  // namespace

Instruction BlockReader::read(uint32_t offset) {
  builder_.location = 0;  // both notations end with the block
  return resume(offset);
}

Instruction BlockReader::resume(uint32_t offset) {
  for (;;) {
    const Instruction instruction = decoder_.decode(offset);
    offset = instruction.end;
    switch (instruction.op) {
      case Op::SelectionMerge:
      case Op::LoopMerge:
      case Op::Branch:
      case Op::BranchConditional:
      case Op::Switch:
      case Op::Return:
      case Op::ReturnValue: return instruction;
      default:
        if (kind(instruction.op) == Kind::terminator) return instruction;
        read_instruction(instruction);
    }
  }
}

void BlockReader::bind(uint32_t id, Node* value) {
  decoder_.bind(id, value);
  if (!value->has(Flag::global)) value->flags |= decoder_.entry(id).flags & Flag::non_uniform;
  ids_.push_back(id);
}

Node* BlockReader::define(uint32_t id, Node* node) {
  ids_.push_back(id);
  return decoder_.define(id, node);
}

void BlockReader::forget_ids() {
  for (const uint32_t id : ids_) decoder_.entry(id).node = nullptr;
}

void BlockReader::read_instruction(const Instruction& instruction) {
  Location location;
  switch (instruction.op) {
    case Op::Nop:
    case Op::Phi: return;
    case Op::Line:
    case Op::NoLine:
      location = module_.locations[builder_.location];
      if (location.line != nullptr && location.line->op != Op::Line) return;  // DebugLine says more
      location.line = instruction.op == Op::Line ? decoder_.make(instruction) : nullptr;
      if (location.line != nullptr) decoder_.check_types(location.line);
      return move_to(location);
    case Op::Undef: return bind(instruction.result, module_.undefined(decoder_.type(instruction.type)));
    case Op::ExtInst:
    case Op::ExtInstWithForwardRefsKHR: return read_extended(instruction);
    case Op::Variable:
    case Op::UntypedVariableKHR: return add_variable(instruction, decoder_.make(instruction));
    case Op::Label:
    case Op::FunctionEnd: decoder_.refuse("the block before it has no terminator");
    case Op::Function:
    case Op::FunctionParameter: decoder_.refuse("it cannot stand inside a block");
    default: break;
  }
  const OpGrammar& form = grammar(instruction.op);
  if (form.has_result && !form.has_type) decoder_.refuse("it cannot stand inside a block");
  switch (form.category) {
    case OpCategory::annotation:
    case OpCategory::constant_creation:
    case OpCategory::debug:
    case OpCategory::extension:
    case OpCategory::graph:
    case OpCategory::mode_setting:
    case OpCategory::type_declaration: decoder_.refuse("it cannot stand inside a block");
    default: add(instruction, decoder_.make(instruction));
  }
}

void BlockReader::add(const Instruction& instruction, Node* node) {
  ++module_.instructions_read;
  decoder_.check_types(node);
  // Two declarations of one array type have become one.
  if (node->op == Op::CopyLogical && node->type == (*node)[0]->type) node->op = Op::CopyObject;
  if (node->op == Op::CopyMemory && split_copy(node)) return;
  if ((node->op == Op::GlslModf || node->op == Op::GlslFrexp) && split_output_operand(instruction, node)) return;
  if (grammar(instruction.op).has_result) define(instruction.result, node);
  builder_.insert(node);
}

// An initializer is a store, since it takes effect on every call.
void BlockReader::add_variable(const Instruction& instruction, Node* variable) {
  add(instruction, variable);
  if (storage_of(variable) != StorageClass::Function) decoder_.refuse("its storage class is not Function");
  if (Node* initializer = initializer_of(variable)) {
    --variable->size;
    module_.undecorate(variable, Decoration::NonWritable);
    decoder_.check_types(builder_.store(variable, initializer));
  }
}

// A copy is a load and a store, so that passes have two kinds of access to know and not three.
bool BlockReader::split_copy(const Node* copy) {
  Type* type = pointee((*copy)[0]->type);
  if (type == nullptr || type != pointee((*copy)[1]->type) || type->storage_only) return false;
  if (std::ranges::any_of(copy->from(2), is_value)) return false;  // a scope, which may suit one side only
  // The target's memory operands come first, and serve the source too unless it has its own.
  const size_t count = copy->size == 2 ? 0 : (mask_of(copy, 2) & MemoryAccess::Aligned) != 0 ? 2 : 1;
  const Nodes of_target = copy->from(2).first(count),
              of_source = copy->size > 2 + count ? copy->from(2 + count) : of_target;
  Node* value = builder_.load((*copy)[1]);
  value->flags |= (*copy)[1]->flags & Flag::non_uniform;
  module_.append_operands(value, of_source);
  module_.append_operands(builder_.store((*copy)[0], value), of_target);
  return true;
}

// Modf and Frexp become their pure twins and a store.
bool BlockReader::split_output_operand(const Instruction& instruction, const Node* call) {
  Node* pointer = (*call)[1];
  Type* second = pointee(pointer->type);
  if (second == nullptr || !is_plain(second) || !is_plain(call->type) || is_address(pointer->type)) return false;
  Type* pair = module_.type(Op::TypeStruct, {call->type, second});
  Node* both = builder_.add(call->op == Op::GlslModf ? Op::GlslModfStruct : Op::GlslFrexpStruct, pair, {(*call)[0]});
  builder_.store(pointer, builder_.extract(both, 1));
  bind(instruction.result, builder_.extract(both, 0));
  both->notes = decoder_.entry(instruction.result).notes;
  both->flags |= decoder_.entry(instruction.result).flags;
  return true;
}

void BlockReader::read_extended(const Instruction& instruction) {
  const InstructionSet set = decoder_.instruction_set(instruction);
  if (set == InstructionSet::older_debug) return;
  if (set == InstructionSet::debug) return read_debug(instruction);
  if (set != InstructionSet::glsl) {
    // A remark on a block, or on a remark that was dropped, goes too.
    const auto has_node = [&](uint32_t id) { return decoder_.entry(id).node != nullptr; };
    if (set == InstructionSet::non_semantic && !std::ranges::all_of(instruction.operands.subspan(2), has_node)) return;
    Node* node = decoder_.make(instruction);
    node->op = set == InstructionSet::non_semantic ? Op::NonSemantic : Op::ExtInst;
    // One on a function, or on a call without a result, would go stale with the first inlining.
    if (node->op == Op::NonSemantic && (names_function(node->from(0)) || std::ranges::any_of(*node, is_void_result)))
      return;
    return add(instruction, node);
  }
  const std::optional<Op> op = glsl_opcode(instruction.operands[1]);
  if (!op)
    fail(Fault::unknown_feature, "instruction {} of GLSL.std.450 is unknown to this hone", instruction.operands[1]);
  Instruction call = instruction;
  call.op = *op;
  call.operands = call.operands.subspan(2);
  add(call, decoder_.make(call));
}

void BlockReader::read_debug(const Instruction& instruction) {
  const Nodes operands = decoder_.operands(instruction), arguments = operands.subspan(2);
  const DebugOp op{instruction.operands[1]};
  Type* type = decoder_.type(instruction.type);
  const auto require = [&](size_t count) {
    if (arguments.size() < count) decoder_.refuse("it has too few operands");
  };
  if (op == DebugOp::FunctionDefinition) {
    require(2);
    if (arguments[0]->op == Op::NonSemantic && is_global(arguments[0]) && arguments[1] == function_)
      function_->debug_function = arguments[0];
    return;
  }
  if (names_function(arguments)) return;
  if (op == DebugOp::Declare || op == DebugOp::Value) {
    require(3);
    if (!is_value(arguments[1])) decoder_.refuse("it describes something that is not a value");
    if (is_void_result(arguments[1])) return;
    // Passes repeat a description wherever its subject changes, where only globals are sure to be visible. Linking
    // replaces variables.
    if (is_lasting(arguments[0]) && std::ranges::all_of(arguments.subspan(2), is_lasting))
      builder_.add(op == DebugOp::Declare ? Op::DebugDeclare : Op::DebugValue, nullptr, arguments);
    return;
  }
  if (!std::ranges::all_of(arguments, is_global)) return;
  Location location = module_.locations[builder_.location];
  switch (op) {
    case DebugOp::Line:
      require(5);
      location.line = module_.make(Op::NonSemantic, type, operands);
      return move_to(location);
    case DebugOp::NoLine: location.line = nullptr; return move_to(location);
    case DebugOp::Scope:
      require(1);
      location.scope = arguments[0];
      location.inlined_at = arguments.size() > 1 ? arguments[1] : nullptr;
      return move_to(location);
    case DebugOp::NoScope: location.scope = location.inlined_at = nullptr; return move_to(location);
    default: bind(instruction.result, module_.make_global(Op::NonSemantic, type, operands));
  }
}

void BlockReader::move_to(const Location& location) {
  if (builder_.location != 0 && builder_.location == unused_location_ &&
      function_->last->previous->location != unused_location_) {
    module_.locations[unused_location_] = location;
  } else {
    builder_.location = unused_location_ = module_.add_location(location);
  }
}

}  // namespace hone

// Reads everything outside the functions' bodies, which it hands to the structurizer.
#include "spirv/reader.h"

#include "ir/calls.h"
#include "ir/typing.h"
#include "spirv/binary.h"
#include "spirv/decoder.h"
#include "spirv/structurizer.h"

namespace hone {
namespace {

// For each word of the module.
constexpr size_t max_group_work = 256;

InstructionSet classify_import(std::string_view name) {
  if (name == "GLSL.std.450") return InstructionSet::glsl;
  // Each version adds to the one before.
  if (name.starts_with("NonSemantic.Shader.DebugInfo.")) return InstructionSet::debug;
  if (name == "OpenCL.DebugInfo.100" || name == "DebugInfo") return InstructionSet::older_debug;
  if (name.starts_with("NonSemantic.")) return InstructionSet::non_semantic;
  if (name.starts_with("SPV_AMD_")) return InstructionSet::vendor;
  fail(Fault::unknown_feature, "the instruction set {:?} is unknown to this hone", name);
}

uint16_t flag_of(Decoration decoration) {
  switch (decoration) {
    case Decoration::NonUniform: return Flag::non_uniform;
    case Decoration::RelaxedPrecision: return Flag::relaxed;
    case Decoration::NoContraction: return Flag::no_contraction;
    default: return Flag::decorated;
  }
}

bool is_specialization(Op op) { return std::string_view(grammar(op).name).starts_with("SpecConstant"); }

class Reader {
 public:
  Reader(Module& module, WordSpan words, const ReaderHooks& hooks)
      : module_(module), hooks_(hooks), decoder_(module, words), structurizer_(decoder_) {
    decoder_.forgive = hooks.forgive;
  }

  void read() {
    module_.version = decoder_.words[1];
    module_.generator = decoder_.words[2];
    for (uint32_t offset = header_words; offset < decoder_.words.size();) {
      const Instruction instruction = decoder_.decode(offset);
      if (instruction.op == Op::Function) {
        offset = structurizer_.declare_function(instruction, std::exchange(location_, 0));
      } else {
        read_global(instruction);
        offset = instruction.end;
      }
    }
    if (!forward_pointers_.empty()) reject("a pointer type is declared ahead but never defined");
    for (const Deferred& deferred : deferred_) finish(deferred);
    if (module_.models.empty()) reject("the module is truncated or incomplete: it has no OpMemoryModel");
    if (module_.entry_points.empty()) reject("the module has no entry point");
    order_functions(module_, [&](Function* function) { structurizer_.read_body(function); });
  }

 private:
  // A node whose operands may name what comes later. It is in its place, and gets them at the end.
  struct Deferred {
    Node* node;
    uint32_t offset;
    uint32_t skipped;  // leading operands that it does not take
  };

  Node* defer(const Instruction& instruction, Node* node, uint32_t skipped = 0) {
    deferred_.push_back({node, instruction.offset, skipped});
    return node;
  }

  void finish(const Deferred& deferred) {
    const Instruction instruction = decoder_.decode(deferred.offset);
    Node* node = deferred.node;
    const char* pattern = grammar(instruction.op).operands + deferred.skipped;
    module_.set_operands(node, decoder_.operands(pattern, instruction.operands.subspan(deferred.skipped)));
    const bool is_entry_point = node->op == Op::EntryPoint;
    if (is_entry_point || node->op == Op::ExecutionMode || node->op == Op::ExecutionModeId) {
      Node* function = (*node)[is_entry_point ? 1 : 0];
      if (function->op != Op::Function) decoder_.refuse("it does not name a function");
      if (!is_entry_point && !as_function(function)->is_entry_point) decoder_.refuse("it does not name an entry point");
      as_function(function)->is_entry_point = true;
    }
    if (is_entry_point && !std::ranges::all_of(interface_of(node), is_variable, &Node::op)) {
      decoder_.refuse("its interface names something that is not a variable");
    }
  }

  void note_float_controls(const Instruction& mode) {
    FloatControls& controls = module_.float_controls;
    const auto width =
        static_cast<uint8_t>(mode.op == Op::ExecutionMode && mode.operands.size() > 2 ? mode.operands[2] : 0);
    switch (ExecutionMode{mode.operands[1]}) {
      case ExecutionMode::DenormFlushToZero: controls.flush_denormals |= width; break;
      case ExecutionMode::RoundingModeRTZ: controls.round_toward_zero |= width; break;
      case ExecutionMode::SignedZeroInfNanPreserve: controls.preserve_specials |= width; break;
      case ExecutionMode::FPFastMathDefault: controls.preserve_specials |= 16 | 32 | 64; break;
      default: break;
    }
  }

  void read_global(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::Nop: return;
      case Op::Capability: return read_capability(Capability{instruction.operands[0]});
      case Op::Extension: return module_.extensions.push_back(decoder_.make(instruction));
      case Op::MemoryModel:
      case Op::SamplerImageAddressingModeNV: return module_.models.push_back(decoder_.make(instruction));
      case Op::EntryPoint:
        return module_.entry_points.push_back(defer(instruction, module_.make(instruction.op, nullptr)));
      case Op::ExecutionMode:
      case Op::ExecutionModeId:
        note_float_controls(instruction);
        return module_.modes.push_back(defer(instruction, module_.make(instruction.op, nullptr)));
      case Op::Source:
      case Op::SourceContinued:
      case Op::SourceExtension:
      case Op::ModuleProcessed: return module_.sources.push_back(decoder_.make(instruction));
      case Op::Line:
        location_ = module_.add_location({decoder_.make(instruction)});
        return decoder_.check_types(module_.locations[location_].line);
      case Op::NoLine: location_ = 0; return;
      case Op::String: define_global(instruction); return;
      case Op::ExtInstImport: return read_import(instruction);
      case Op::ExtInst:
      case Op::ExtInstWithForwardRefsKHR: return read_extended(instruction);
      case Op::Name:
      case Op::MemberName: return read_note(instruction);
      case Op::DecorationGroup: return;
      case Op::GroupDecorate:
      case Op::GroupMemberDecorate: return apply_group(instruction);
      case Op::TypeForwardPointer: return declare_pointer(instruction);
      case Op::TypeNodePayloadArrayAMDX: return read_type(instruction);
      case Op::Undef: return decoder_.bind(instruction.result, module_.undefined(decoder_.type(instruction.type)));
      case Op::Variable:
      case Op::UntypedVariableKHR: return read_variable(instruction);
      case Op::PoisonKHR:
      case Op::ConstantStringAMDX:
      case Op::SpecConstantStringAMDX: return read_constant(instruction);
      default: break;
    }
    switch (grammar(instruction.op).category) {
      case OpCategory::annotation: return read_note(instruction);
      case OpCategory::type_declaration: return read_type(instruction);
      case OpCategory::constant_creation: return read_constant(instruction);
      default: decoder_.refuse("it cannot stand outside a function of a shader");
    }
  }

  void read_capability(Capability capability) {
    if (capability == Capability::Kernel) reject("this is an OpenCL kernel; hone optimizes Vulkan shaders only");
    if (capability == Capability::Linkage)
      reject("the module has the Linkage capability, which Vulkan lacks; run spirv-link first");
    if (name_of(capability).empty()) {
      fail(Fault::unknown_feature, "capability {} is unknown to this hone", static_cast<uint32_t>(capability));
    }
    if (!module_.has(capability)) module_.capabilities.push_back(capability);
  }

  Node* define_global(const Instruction& instruction) {
    Node* node = decoder_.make(instruction);
    node->flags = Flag::global;
    decoder_.check_types(node);
    return decoder_.define(instruction.result, node);
  }

  void read_import(const Instruction& instruction) {
    Node* node = define_global(instruction);
    const InstructionSet set = classify_import(text_of(instruction.operands));
    decoder_.entry(instruction.result).set = set;
    if (set == InstructionSet::debug) {
      if (module_.debug_set != nullptr) decoder_.entry(instruction.result).node = module_.debug_set;
      module_.debug_set = decoder_.node(instruction.result);
    }
    node->notes = 0;
  }

  void read_extended(const Instruction& instruction) {
    const InstructionSet set = decoder_.instruction_set(instruction);
    if (set == InstructionSet::older_debug) return;
    if (set != InstructionSet::debug && set != InstructionSet::non_semantic)
      decoder_.refuse("it cannot stand outside a function");
    Node* node = module_.make_global(Op::NonSemantic, decoder_.type(instruction.type));
    module_.retained.push_back(decoder_.define(instruction.result, defer(instruction, node)));
  }

  void read_note(const Instruction& instruction) {
    Decoder::Entry& target = decoder_.entry(instruction.operands[0]);
    if (target.node != nullptr && target.node->op != Op::String && target.node->op != Op::ExtInstImport) {
      decoder_.refuse("it comes after the definition of its target");
    }
    if (target.is_block) decoder_.refuse("it comes after the definition of its target");
    if (instruction.op == Op::Decorate) {
      const uint16_t flag = flag_of(Decoration{instruction.operands[1]});
      target.flags |= flag;
      if (flag != Flag::decorated) return;
    } else if (instruction.op != Op::Name && instruction.op != Op::MemberName) {
      target.flags |= Flag::decorated;
    }
    Node* note = nullptr;
    if (instruction.op == Op::DecorateId || instruction.op == Op::MemberDecorateIdEXT) {
      note = defer(instruction, module_.make(instruction.op, nullptr, {module_.literal(instruction.operands[1])}), 1);
    } else {
      note = module_.make(instruction.op, nullptr,
                          decoder_.operands(grammar(instruction.op).operands + 1, instruction.operands.subspan(1)));
    }
    add_note(target, note);
  }

  // Each target gets the group's decorations as its own.
  void apply_group(const Instruction& instruction) {
    has_groups_ = true;
    const Decoder::Entry group = decoder_.entry(instruction.operands[0]);
    std::vector<Node*> decorations;
    for (Node* note : module_.note_list(group.notes)) {
      if (note->op == Op::DecorateId) decoder_.refuse("a group holds a decoration by id");
      if (note->op == Op::Decorate || note->op == Op::DecorateString) decorations.push_back(note);
    }
    const size_t step = instruction.op == Op::GroupMemberDecorate ? 2 : 1;
    if (step == 2 && (group.flags & Flag::relaxed) != 0) {
      decorations.push_back(
          module_.make(Op::Decorate, nullptr, {module_.literal(static_cast<uint32_t>(Decoration::RelaxedPrecision))}));
    }
    for (size_t at = 1; at + step <= instruction.operands.size(); at += step) {
      Decoder::Entry& target = decoder_.entry(instruction.operands[at]);
      if (target.node != nullptr || target.is_block) decoder_.refuse("it comes after the definition of its target");
      target.flags |= step == 1 ? group.flags : uint16_t{Flag::decorated};
      for (const Node* decoration : decorations) {
        Node* note = module_.copy(decoration);
        if (step == 2) {
          note->op = note->op == Op::Decorate ? Op::MemberDecorate : Op::MemberDecorateString;
          module_.set_operands(note,
                               module_.join({module_.literal(instruction.operands[at + 1])}, decoration->from(0)));
        }
        add_note(target, note);
      }
    }
  }

  // With groups, one decoration may reach its target twice.
  void add_note(Decoder::Entry& target, Node* note) {
    if (has_groups_) {
      for (const Node* other : module_.note_list(target.notes)) {
        if (++group_work_ > max_group_work * decoder_.words.size())
          fail(Fault::limit_exceeded, "decoration groups expand too far");
        if (SameNode{}(other, note)) return;
      }
    }
    target.notes = module_.prepend_note(target.notes, note);
  }

  // Until its definition, the pointer looks untyped.
  void declare_pointer(const Instruction& instruction) {
    const uint32_t id = instruction.operands[0];
    if (decoder_.entry(id).node != nullptr) return;
    Type* pointer = module_.make_type(Op::TypePointer, {module_.literal(instruction.operands[1])});
    if (!is_address(pointer)) decoder_.refuse("only pointers to PhysicalStorageBuffer may be declared ahead");
    pointer->flags |= Flag::declared_ahead;
    forward_pointers_.insert(decoder_.define(id, pointer));
  }

  // Whether a type differs from another with the same operands. SPIR-V allows only one of each of the other kinds.
  static bool is_distinct(Op op, const Decoder::Entry& entry) {
    if (op == Op::TypeArray || op == Op::TypeRuntimeArray) return entry.notes != 0;
    if (op == Op::TypePointer || op == Op::TypeUntypedPointerKHR || op == Op::TypeNodePayloadArrayAMDX)
      return (entry.flags & Flag::decorated) != 0;
    return op == Op::TypeStruct;
  }

  void read_type(const Instruction& instruction) {
    Op op = instruction.op;
    if (instruction.result == 0) decoder_.refuse("it cannot stand in a shader");
    Nodes operands = decoder_.operands(instruction);
    // With a known count, the two ways to declare a vector mix freely.
    if (op == Op::TypeVectorIdEXT && operands[1]->op == Op::Constant && !module_.has(Capability::CooperativeVectorNV)) {
      op = Op::TypeVector;
      operands = module_.join({operands[0], module_.literal(static_cast<uint32_t>(bits_of(operands[1])))});
    }
    if (const char* error = declaration_error(op, operands)) decoder_.refuse("{}", error);
    if ((op == Op::TypePointer || op == Op::TypeUntypedPointerKHR) &&
        name_of(StorageClass{instruction.operands[0]}).empty()) {
      fail(Fault::unknown_feature, "storage class {} is unknown to this hone", instruction.operands[0]);
    }
    const Decoder::Entry& entry = decoder_.entry(instruction.result);
    if (op == Op::TypePointer && forward_pointers_.erase(entry.node) != 0) {
      if ((*entry.node)[0] != operands[0]) decoder_.refuse("it was declared with another storage class");
      module_.set_operands(entry.node, operands);
      if (!entry.node->has(Flag::decorated)) module_.adopt(entry.node);
    } else if (!is_distinct(op, entry)) {
      Type* type = module_.type(op, operands);
      if (type->notes == 0 && entry.notes != 0) type->notes = entry.notes, type->flags |= entry.flags;
      decoder_.bind(instruction.result, type);
    } else {
      Type* type = as_type(decoder_.define(instruction.result, module_.make_type(op, operands)));
      for (const Node* note : module_.notes(type)) {
        if (note->op != Op::MemberDecorate) continue;
        const Decoration decoration{literal_of(note, 1)};
        type->observed |= decoration == Decoration::Volatile || decoration == Decoration::Coherent;
      }
      module_.has_observed_members |= type->observed;
    }
  }

  uint64_t scalar_bits(const Instruction& instruction, const Type* type) {
    const bool is_number = type->op == Op::TypeInt || type->op == Op::TypeFloat;
    if (!is_number || instruction.operands.size() != literal_words(type))
      decoder_.refuse("its value does not fit its type");
    const uint64_t high = type->shape.width > 32 ? instruction.operands[1] : 0;
    return (high << 32 | instruction.operands[0]) & low_bits(type->shape.width);
  }

  Node* intern_constant(const Instruction& instruction) {
    Type* type = decoder_.type(instruction.type);
    switch (instruction.op) {
      case Op::ConstantTrue:
      case Op::ConstantFalse:
        if (type->op != Op::TypeBool) decoder_.refuse("its type is not boolean");
        return module_.constant(type, instruction.op == Op::ConstantTrue ? 1 : 0);
      case Op::Constant: return module_.constant(type, scalar_bits(instruction, type));
      case Op::ConstantNull: return module_.null(type);
      default: {
        Node* node = module_.global(Op::ConstantComposite, type, decoder_.operands(instruction));
        decoder_.check_types(node);
        return node;
      }
    }
  }

  void read_constant(const Instruction& instruction) {
    const Op op = instruction.op;
    const bool is_decorated = (decoder_.entry(instruction.result).flags & Flag::decorated) != 0;
    Node* node = nullptr;
    if (op == Op::ConstantTrue || op == Op::ConstantFalse || op == Op::Constant || op == Op::ConstantNull ||
        (op == Op::ConstantComposite && !is_decorated)) {
      node = intern_constant(instruction);
      if (node->notes == 0 && !is_decorated) node->notes = decoder_.entry(instruction.result).notes;
      return decoder_.bind(instruction.result, node);
    }
    if (op == Op::SpecConstant) {
      Scalar* scalar = module_.make_global<Scalar>(op, decoder_.type(instruction.type));
      scalar->bits = scalar_bits(instruction, scalar->type);
      node = decoder_.define(instruction.result, scalar);
    } else if (op == Op::SpecConstantOp) {
      node = decoder_.define(instruction.result, read_expression(instruction));
    } else {
      if (instruction.result == 0) decoder_.refuse("it cannot stand in a shader");
      node = define_global(instruction);
    }
    if (op == Op::ConstantCompositeReplicateEXT && !is_decorated && is_plain_vector(node->type) &&
        (*node)[0]->op == Op::Constant) {
      decoder_.entry(instruction.result).node = module_.constant(node->type, bits_of((*node)[0]));
    }
    if (Node* settled = hooks_.settle ? hooks_.settle(node) : node; settled != node) {
      decoder_.entry(instruction.result).node = settled;
      return;
    }
    const bool is_named_by_user = is_specialization(op) && op != Op::SpecConstantOp && op != Op::SpecConstantComposite;
    if (is_decorated || is_named_by_user) module_.retained.push_back(node);
  }

  Node* read_expression(const Instruction& instruction) {
    const std::optional<Op> op = spirv_opcode(instruction.operands[0]);
    if (!op || kind(*op) > Kind::guarded) decoder_.refuse("opcode {} makes no constant", instruction.operands[0]);
    const Nodes operands = decoder_.operands(grammar(*op).operands, instruction.operands.subspan(1));
    return module_.make_global(Op::SpecConstantOp, decoder_.type(instruction.type),
                               module_.join({module_.literal(instruction.operands[0])}, operands));
  }

  void read_variable(const Instruction& instruction) {
    Node* variable = define_global(instruction);
    if (storage_of(variable) == StorageClass::Function)
      decoder_.refuse("a Function variable stands outside a function");
    variable->location = location_;
    module_.variables.push_back(variable);
  }

  Module& module_;
  const ReaderHooks& hooks_;
  Decoder decoder_;
  Structurizer structurizer_;
  std::vector<Deferred> deferred_;
  boost::unordered_flat_set<Node*> forward_pointers_;
  uint32_t location_ = 0;
  bool has_groups_ = false;
  size_t group_work_ = 0;
};

}  // namespace

void read_module(Module& module, std::span<const uint32_t> words, const ReaderHooks& hooks) {
  Reader(module, words, hooks).read();
}

}  // namespace hone

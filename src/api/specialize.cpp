#include "api/specialize.h"

#include "ir/typing.h"
#include "spirv/binary.h"
#include "spirv/decoder.h"

namespace hone {
namespace {

// The SpecId of each constant that has this name.
std::vector<uint32_t> ids_named(Decoder& decoder, std::string_view name) {
  boost::unordered_flat_set<uint32_t> named;
  std::vector<uint32_t> ids;
  for (uint32_t offset = header_words; offset < decoder.words.size();) {
    const Instruction instruction = decoder.decode(offset);
    const WordSpan operands = instruction.operands;
    if (grammar(instruction.op).category == OpCategory::type_declaration) break;
    if (instruction.op == Op::Name && text_of(operands.subspan(1)) == name) named.insert(operands[0]);
    if (instruction.op == Op::Decorate && operands.size() > 2 && Decoration{operands[1]} == Decoration::SpecId &&
        named.contains(operands[0])) {
      ids.push_back(operands[2]);
    }
    offset = instruction.end;
  }
  return ids;
}

bool has(const hone_constant& constant, hone_constant_flag flag) { return (constant.flags & flag) != 0; }

void report_missing(const hone_constant& constant) {
  if (!has(constant, HONE_CONSTANT_OPTIONAL)) fail(Fault::invalid_constant, "the module has no {}", describe(constant));
}

bool is_fixed(const Node* part) {
  return is_constant(part) || part->op == Op::Undef || part->op == Op::ConstantCompositeReplicateEXT;
}

}  // namespace

Specializer::Specializer(Module& module, std::span<const uint32_t> words, const hone_options& options)
    : module_(module), freezes_((options.flags & HONE_FREEZE_CONSTANTS) != 0) {
  if (options.constants == nullptr && options.constant_count != 0) fail(Fault::invalid_options, "a pointer is null");
  std::optional<Decoder> decoder;
  for (const hone_constant& constant : std::span(options.constants, options.constant_count)) {
    if (constant.name == nullptr) {
      choices_.push_back({constant.id, &constant});
      continue;
    }
    const std::vector<uint32_t> ids = ids_named(decoder ? *decoder : decoder.emplace(module, words), constant.name);
    if (ids.empty()) report_missing(constant);
    for (const uint32_t id : ids) choices_.push_back({id, &constant});
  }
  std::ranges::sort(choices_, {}, [](const Choice& choice) { return std::pair(choice.id, choice.constant); });
}

void Specializer::finish() const {
  for (const Choice& choice : choices_) {
    if (!choice.is_found) report_missing(*choice.constant);
  }
  if (choices_.empty() && !freezes_) return;
  const auto check_sides = [](Nodes sides) {
    if (std::ranges::contains(sides, 0, splat_of)) fail(Fault::invalid_constant, "a side of the workgroup would be 0");
  };
  for (const Node* mode : module_.modes) {
    if (ExecutionMode{literal_of(mode, 1)} == ExecutionMode::LocalSizeId) check_sides(mode->from(2));
  }
  for (const Node* node : module_.retained) {
    if (module_.find_decoration(node, Decoration::BuiltIn) != nullptr) check_sides(node->from(0));
  }
}

Node* Specializer::settle(Node* node) {
  switch (node->op) {
    case Op::SpecConstant:
    case Op::SpecConstantTrue:
    case Op::SpecConstantFalse: return choices_.empty() && !freezes_ ? node : settle_scalar(node);
    case Op::SpecConstantComposite:
    case Op::SpecConstantCompositeReplicateEXT: return settle_composite(node);
    case Op::SpecConstantOp: {
      Node* value = fold(node);
      return value != nullptr ? value : node;
    }
    default: return node;
  }
}

// Several constants may have one SpecId, and of several values for it the last counts.
Node* Specializer::settle_scalar(Node* node) {
  const bool is_boolean = node->op != Op::SpecConstant;
  if (is_boolean && node->type->op != Op::TypeBool) reject("a true or false specialization constant is not boolean");
  uint64_t bits = is_boolean ? uint64_t{node->op == Op::SpecConstantTrue} : bits_of(node);
  bool is_baked = freezes_;
  if (const std::optional<uint32_t> id = module_.decoration_value(node, Decoration::SpecId)) {
    for (Choice& choice : std::span(std::ranges::lower_bound(choices_, *id, {}, &Choice::id),
                                    std::ranges::upper_bound(choices_, *id, {}, &Choice::id))) {
      choice.is_found = true;
      if (has(*choice.constant, HONE_CONSTANT_DEFAULT) && is_baked && !freezes_) continue;
      bits = constant_bits(*choice.constant, node->type);
      is_baked |= !has(*choice.constant, HONE_CONSTANT_DEFAULT);
    }
  }
  if (is_baked) return module_.constant(node->type, bits);
  if (is_boolean) {
    node->op = bits != 0 ? Op::SpecConstantTrue : Op::SpecConstantFalse;
  } else {
    static_cast<Scalar*>(node)->bits = bits;
  }
  return node;
}

// A decorated composite, which is the WorkgroupSize built-in, keeps its identity.
Node* Specializer::settle_composite(Node* node) {
  const bool has_open_length = node->type->op == Op::TypeArray && element_count(node->type) == 0;
  if (has_open_length || !std::ranges::all_of(*node, is_fixed)) return node;
  node->op = node->op == Op::SpecConstantComposite ? Op::ConstantComposite : Op::ConstantCompositeReplicateEXT;
  return node->has(Flag::decorated) ? node : module_.global(node->op, node->type, node->from(0));
}

// The expression is given to the rules as an instruction. Their answer counts if it needs no instruction.
// What SPIR-V leaves undefined stays for the driver.
Node* Specializer::fold(const Node* expression) {
  const Op op = *spirv_opcode(literal_of(expression, 0));
  const Nodes operands = expression->from(1);
  if (expression->has(Flag::decorated) || operands.size() < grammar(op).required) return nullptr;
  const bool extracts = op == Op::CompositeExtract && operands[0]->op == Op::SpecConstantComposite;
  if (!extracts && std::ranges::none_of(operands, is_constant)) return nullptr;
  Node* instruction = module_.make(op, expression->type, operands);
  if (!grammar(op).has_type || type_error(instruction) != nullptr) return nullptr;
  if (extracts) {
    const bool is_listed = operands.size() == 2 && operands[0]->size == element_count(operands[0]->type);
    Node* part = is_listed ? (*operands[0])[bits_of(operands[1])] : nullptr;
    // SPIRV-Cross declares no constant for a side of the workgroup, so others can name it only through the built-in.
    if (part != nullptr && operands[0]->has(Flag::decorated) && !is_constant(part)) return nullptr;
    return part != nullptr && part->op != Op::Undef ? part : nullptr;
  }
  if (!rewriter_) {
    Label* scratch = module_.make_construct(Op::Scope);
    link(scratch, scratch->last);
    rewriter_.emplace(module_, Freedoms{}).position = scratch->last;
  }
  Node* value = rewriter_->simplify(instruction);
  return value->has(Flag::global) && value->op != Op::Undef ? value : nullptr;
}

}  // namespace hone

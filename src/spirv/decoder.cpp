#include "spirv/decoder.h"

#include <bit>

#include "ir/typing.h"

namespace hone {
namespace {

constexpr uint32_t memory_operands_with_id = MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible |
                                             MemoryAccess::AliasScopeINTELMask | MemoryAccess::NoAliasINTELMask;
constexpr uint32_t known_memory_operands = memory_operands_with_id | MemoryAccess::Volatile | MemoryAccess::Aligned |
                                           MemoryAccess::Nontemporal | MemoryAccess::NonPrivatePointer;

// Inlining consumes functions, so only what the call graph follows may name one.
bool may_name_function(Op op, size_t word) {
  switch (op) {
    case Op::FunctionCall:
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return word == 0;
    case Op::EntryPoint:
    case Op::ExtInst:
    case Op::ExtInstWithForwardRefsKHR: return true;
    default: return kind(op) == Kind::effect && std::string_view(grammar(op).name).starts_with("Cooperative");
  }
}

}  // namespace

Decoder::Decoder(Module& module, WordSpan words)
    : module(module), words(words), entries_(std::min<size_t>(words[3], words.size())) {}

Decoder::Entry& Decoder::sparse_entry(uint32_t id) {
  if (id >= words[3]) refuse("id {} is not below the module's bound of {}", id, words[3]);
  Entry*& entry = sparse_ids_[id];
  if (entry == nullptr) entry = &sparse_entries_.emplace_back();
  return *entry;
}

Instruction Decoder::decode(uint32_t offset) {
  const uint32_t count = words[offset] >> 16;
  if (count == 0) reject("the instruction at byte {} has no length", size_t{offset} * 4);
  if (count > words.size() - offset)
    reject("the module is truncated in the instruction at byte {}", size_t{offset} * 4);
  const std::optional<Op> op = spirv_opcode(words[offset] & 0xFFFF);
  if (!op)
    fail(Fault::unknown_feature, "opcode {} at byte {} is unknown to this hone", words[offset] & 0xFFFF,
         size_t{offset} * 4);
  current_op_ = *op;
  current_offset_ = offset;
  const OpGrammar& form = grammar(*op);
  const uint32_t results = uint32_t{form.has_type} + uint32_t{form.has_result};
  if (count < 1 + results + form.required) refuse("it has too few operands");
  return {*op,
          offset,
          form.has_type ? words[offset + 1] : 0,
          form.has_result ? words[offset + results] : 0,
          words.subspan(offset + 1 + results, count - 1 - results),
          offset + count};
}

Node* Decoder::value(uint32_t id) {
  Node* found = node(id);
  if (!is_value(found)) refuse("id {} is not a value", id);
  if (found->op == Op::NonSemantic) require_non_semantic_user(id);
  return found;
}

// Stripping removes non-semantic instructions, whatever uses them.
void Decoder::require_non_semantic_user(uint32_t id) {
  if (current_op_ == Op::ExtInst || current_op_ == Op::ExtInstWithForwardRefsKHR) {
    const InstructionSet set = instruction_set(decode(current_offset_));
    if (set == InstructionSet::debug || set == InstructionSet::non_semantic) return;
  }
  refuse("id {} is the result of a non-semantic instruction", id);
}

Type* Decoder::type(uint32_t id) {
  Node* found = node(id);
  if (!is_type(found)) refuse("id {} is not a type", id);
  return as_type(found);
}

InstructionSet Decoder::instruction_set(const Instruction& extended) {
  if (node(extended.operands[0])->op != Op::ExtInstImport)
    refuse("id {} is not an instruction set", extended.operands[0]);
  return entry(extended.operands[0]).set;
}

void Decoder::bind(uint32_t id, Node* node) {
  Entry& found = entry(id);
  if (id == 0 || found.node != nullptr || found.is_block) refuse("id {} cannot be defined here", id);
  found.node = node;
}

Node* Decoder::define(uint32_t id, Node* node) {
  bind(id, node);
  node->notes = entry(id).notes;
  node->flags |= entry(id).flags;
  return node;
}

Nodes Decoder::operands(const char* pattern, WordSpan operand_words) {
  operands_.clear();
  const char* repeat = nullptr;
  for (size_t at = 0; at < operand_words.size();) {
    if (*pattern == '*') repeat = ++pattern;
    if (*pattern == '\0') pattern = repeat;
    if (pattern == nullptr) refuse("it has too many operands");
    const char letter = *pattern++;
    if (letter == 'i') [[likely]] {
      const Node* operand = operands_.emplace_back(node(operand_words[at++]));
      if (operand->op == Op::Function && !may_name_function(current_op_, at - 1))
        refuse("id {} is a function", operand_words[at - 1]);
      if (operand->op == Op::NonSemantic) require_non_semantic_user(operand_words[at - 1]);
    } else if (letter == 'l') {
      operands_.push_back(module.literal(operand_words[at++]));
    } else if (letter == 's') {
      const WordSpan rest = operand_words.subspan(at);
      const size_t length = text_of(rest).size() / 4 + 1;
      if (length > rest.size()) refuse("a string has no end");
      operands_.push_back(module.make_words(rest.first(length)));
      at += length;
    } else {
      const uint32_t mask = operand_words[at];
      if ((mask & ~known_memory_operands) != 0)
        fail(Fault::unknown_feature, "memory operands {:#x} are unknown to this hone", mask);
      const size_t literals_end = at + ((mask & MemoryAccess::Aligned) != 0 ? 2 : 1);
      const size_t ids_end = literals_end + std::popcount(mask & memory_operands_with_id);
      if (ids_end > operand_words.size()) refuse("a memory operand is missing");
      while (at < literals_end) operands_.push_back(module.literal(operand_words[at++]));
      while (at < ids_end) operands_.push_back(value(operand_words[at++]));
    }
  }
  return operands_;
}

Node* Decoder::make(const Instruction& instruction) {
  const OpGrammar& form = grammar(instruction.op);
  Node* node = module.make(instruction.op, form.has_type ? type(instruction.type) : nullptr, operands(instruction));
  if (node->size < form.required) refuse("it has too few operands");
  return node;
}

void Decoder::check_types(Node* node) {
  const char* error = type_error(node);
  if (error != nullptr && (forgive == nullptr || !forgive(module, node))) refuse("{}", error);
}

}  // namespace hone

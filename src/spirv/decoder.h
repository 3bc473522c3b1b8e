// What the two halves of the reader share: instructions, the table of ids, and operands.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "ir/error.h"
#include "ir/module.h"

namespace hone {

using WordSpan = std::span<const uint32_t>;

struct Instruction {
  Op op;
  uint32_t offset;  // in words from the start of the module
  uint32_t type;    // the ids of the result's type and of the result, or 0
  uint32_t result;
  WordSpan operands;  // at least as many as the grammar requires
  uint32_t end;
};

// The extended instruction sets that are read differently.
enum class InstructionSet : uint8_t {
  glsl,
  debug,        // NonSemantic.Shader.DebugInfo.100
  older_debug,  // its two forerunners, which are dropped
  non_semantic,
  vendor,
};

class Decoder {
 public:
  struct Entry {
    Node* node = nullptr;
    uint32_t notes = 0;  // for a label, the number of its block
    uint16_t flags = 0;
    bool is_block = false;
    InstructionSet set{};  // of an import
  };

  Decoder(Module& module, WordSpan words);

  Module& module;
  const WordSpan words;
  bool (*forgive)(Module&, Node*) = nullptr;  // see ReaderHooks

  Instruction decode(uint32_t offset);

  Entry& entry(uint32_t id) { return id < entries_.size() ? entries_[id] : sparse_entry(id); }
  Node* node(uint32_t id) {
    Node* found = entry(id).node;
    if (found == nullptr) [[unlikely]]
      refuse("id {} is not defined here", id);
    return found;
  }
  Node* value(uint32_t id);
  Type* type(uint32_t id);
  InstructionSet instruction_set(const Instruction& extended);

  // Gives an id its node; `define` also gives the node the id's names and decorations.
  void bind(uint32_t id, Node* node);
  Node* define(uint32_t id, Node* node);

  // Reads words by a pattern of OpGrammar::operands. The result lasts until the next call.
  Nodes operands(const char* pattern, WordSpan operand_words);
  Nodes operands(const Instruction& instruction) {
    return operands(grammar(instruction.op).operands, instruction.operands);
  }
  // A node for the instruction, not yet defined or listed.
  Node* make(const Instruction& instruction);
  void check_types(Node* node);

  // Rejects the module, naming the instruction that was decoded last.
  template <class... Arguments>
  [[noreturn]] void refuse(std::format_string<Arguments...> text, Arguments&&... arguments) const {
    reject("Op{} at byte {}: {}", grammar(current_op_).name, size_t{current_offset_} * 4,
           std::format(text, std::forward<Arguments>(arguments)...));
  }

 private:
  Entry& sparse_entry(uint32_t id);
  void require_non_semantic_user(uint32_t id);

  // Ids past the number of words are kept apart, so that a huge bound costs nothing.
  std::vector<Entry> entries_;
  std::deque<Entry> sparse_entries_;
  boost::unordered_flat_map<uint32_t, Entry*> sparse_ids_;
  std::vector<Node*> operands_;
  Op current_op_ = Op::Nop;
  uint32_t current_offset_ = 0;
};

}  // namespace hone

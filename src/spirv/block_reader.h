// Reads the instructions of one block, up to its branch, onto the end of a function.
#pragma once

#include "ir/builder.h"
#include "spirv/decoder.h"

namespace hone {

class BlockReader {
 public:
  BlockReader(Decoder& decoder, Function* function)
      : decoder_(decoder), module_(decoder.module), function_(function), builder_(module_, function->last) {}

  // Stands at the end of the function, and carries the source location that is in force.
  const Builder& builder() const { return builder_; }

  // Reads from `offset`, passing over phis, and returns the first instruction that decides control flow.
  Instruction read(uint32_t offset);
  // The same after a merge instruction, where the location carries on.
  Instruction resume(uint32_t offset);

  // Ids that belong to this function, and are undefined again after `forget_ids`.
  void bind(uint32_t id, Node* value);
  Node* define(uint32_t id, Node* node);
  void forget_ids();

 private:
  void read_instruction(const Instruction& instruction);
  void add(const Instruction& instruction, Node* node);
  void read_extended(const Instruction& instruction);
  void read_debug(const Instruction& instruction);
  void add_variable(const Instruction& instruction, Node* variable);
  bool split_copy(const Node* copy);
  bool split_output_operand(const Instruction& instruction, const Node* call);
  void move_to(const Location& location);

  Decoder& decoder_;
  Module& module_;
  Function* function_;
  Builder builder_;
  uint32_t unused_location_ = 0;  // the latest, while no node has it
  std::vector<uint32_t> ids_;
};

}  // namespace hone

// Turns the blocks and branches of SPIR-V's functions into the IR's constructs.
#pragma once

#include "spirv/decoder.h"

namespace hone {

class Structurizer {
 public:
  explicit Structurizer(Decoder& decoder) : decoder_(decoder) {}

  // Defines the function's id and finds its blocks. Returns the offset after its end.
  uint32_t declare_function(const Instruction& instruction, uint32_t location);
  void read_body(Function* function);

  struct Block {
    uint32_t label;
    uint32_t offset;  // of the instruction after the label
    uint32_t phi_count = 0;
    uint32_t loop_merge = 0;  // the offset of its OpLoopMerge, if it has one
  };

  struct Body {
    uint32_t offset;  // of the parameters
    uint32_t first_block;
    uint32_t block_count;
  };

 private:
  Decoder& decoder_;
  std::vector<Block> blocks_;
  boost::unordered_flat_map<Function*, Body> bodies_;
};

}  // namespace hone

#include "spirv/census.h"

#include <algorithm>
#include <vector>

#include "ir/node.h"
#include "spirv/binary.h"

namespace hone {

Census take_census(std::span<const uint32_t> words) {
  Census census{{{"bytes", words.size_bytes()},
                 {"instructions"},
                 {"functions"},
                 {"blocks"},
                 {"loops"},
                 {"calls"},
                 {"variables"},
                 {"loads"},
                 {"stores"}}};
  auto& [bytes, instructions, functions, blocks, loops, calls, variables, loads, stores] = census;
  std::vector<uint32_t> non_semantic_sets;
  for (words = words.subspan(header_words); !words.empty() && words[0] >> 16 != 0 && words[0] >> 16 <= words.size();
       words = words.subspan(words[0] >> 16)) {
    const std::span<const uint32_t> operands = words.subspan(1, (words[0] >> 16) - 1);
    switch (spirv_opcode(words[0] & 0xFFFF).value_or(Op::Nop)) {
      case Op::ExtInstImport:
        if (operands.size() > 1 && text_of(operands.subspan(1)).starts_with("NonSemantic."))
          non_semantic_sets.push_back(operands[0]);
        continue;
      case Op::ExtInst:
        if (operands.size() > 2 && std::ranges::contains(non_semantic_sets, operands[2])) continue;
        break;
      case Op::Function: ++functions.count; continue;
      case Op::Label: ++blocks.count; continue;
      case Op::FunctionParameter:
      case Op::FunctionEnd:
      case Op::Line:
      case Op::NoLine: continue;
      case Op::LoopMerge: ++loops.count; break;
      case Op::FunctionCall: ++calls.count; break;
      case Op::Variable: ++variables.count; break;
      case Op::Load: ++loads.count; break;
      case Op::Store: ++stores.count; break;
      default: break;
    }
    if (functions.count > 0) ++instructions.count;
  }
  return census;
}

}  // namespace hone

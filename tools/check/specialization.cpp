// A default is the only hint of what a constant is for. A small one is taken for a mode, unless it
// sizes an array or the workgroup. Sizes change gently, since the shader may not work with just any.
#include "specialization.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "numbers.h"
#include "random.h"

namespace hone::check {
namespace {

constexpr uint64_t mode_count = 4;
constexpr uint64_t usual_width = 32;
constexpr uint32_t last_round = specialization_rounds - 1;
constexpr uint64_t largest_kept_size = 64;

struct Constant {
  SpecializedValue value;
  Op type = Op::OpTypeInt;
  bool is_size = false;
  bool is_width = false;  // of the workgroup
  bool is_subgroup_size = false;
};

bool names_subgroup_size(std::string name) {
  std::erase(name, '_');
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name.ends_with("subgroupsize");
}

// The constants that an array's length or the workgroup's size depends on.
std::set<Id> sizing_constants(const Module& module, const Words& workgroup) {
  std::set<Id> sizing(workgroup.begin(), workgroup.end());
  for (const Instruction& instruction : module.instructions()) {
    if (instruction.opcode == Op::OpTypeArray || instruction.opcode == Op::OpTypeCooperativeMatrixKHR) {
      sizing.insert_range(instruction.uses);
    }
  }
  // A constant uses only earlier ones, so one backward sweep closes the set.
  std::for_each(module.instructions().rbegin(), module.instructions().rend(), [&](const auto& instruction) {
    if (sizing.contains(instruction.result)) sizing.insert_range(instruction.uses);
  });
  return sizing;
}

std::map<uint32_t, Constant> constants_of(const Program& program) {
  std::map<uint32_t, Constant> constants;
  for (const Stage& stage : program) {
    const Module& module = stage.module;
    const Words workgroup = workgroup_size_ids(stage);
    const Id width = workgroup.empty() ? 0 : workgroup[0];
    const std::set<Id> sizing = sizing_constants(module, workgroup);
    for (const Instruction& instruction : module.instructions()) {
      const auto number = module.decoration(instruction.result, spv::Decoration::SpecId);
      if (!number) continue;
      const Instruction& type = module[instruction.type];
      const uint32_t bits = type.opcode == Op::OpTypeBool ? 32 : type.operands[0];
      const uint64_t pattern =
          *module.constant(instruction.result) | (bits == 64 ? uint64_t{instruction.operands[1]} << 32 : 0);
      Constant& constant = constants[*number];
      // GLSL gives a workgroup's side the default 1 even where a named constant has the same number.
      constant = {{std::max(pattern, constant.value.pattern), bits / 8},
                  type.opcode,
                  constant.is_size || sizing.contains(instruction.result),
                  constant.is_width || instruction.result == width,
                  constant.is_subgroup_size ||
                      (type.opcode == Op::OpTypeInt && names_subgroup_size(module.name(instruction.result)))};
    }
  }
  return constants;
}

uint64_t vary(const Constant& constant, uint32_t round, Random& random) {
  const uint64_t pattern = constant.value.pattern;
  if (constant.type == Op::OpTypeFloat) return encode_float(random.between(0.1, 1), constant.value.size * 8);
  if (!constant.is_size && constant.type == Op::OpTypeBool) return round == 1 ? pattern ^ 1 : random.below(2);
  if (!constant.is_size && pattern < mode_count) return round == 1 ? pattern ^ 1 : 1 + random.below(mode_count - 1);
  // That default stands for "to be set", and the shader is seldom meant for it.
  if (constant.is_width && pattern == 1) return round == 1 ? usual_width : 2;
  if (round == 1 || constant.type == Op::OpTypeBool) return pattern;
  if (pattern == 1 || (round == last_round && pattern == usual_width / 2)) return pattern * 2;
  return pattern > largest_kept_size ? usual_width : pattern;
}

}  // namespace

Specialization make_specialization(const Program& program, uint32_t round, uint32_t subgroup_size) {
  Random random(std::min(round, last_round - 1));
  Specialization specialization;
  for (const auto& [number, constant] : constants_of(program)) {
    specialization[number] = {round == 0 ? constant.value.pattern : vary(constant, round, random), constant.value.size};
    if (round == last_round && constant.is_subgroup_size) specialization[number].pattern = subgroup_size;
  }
  return specialization;
}

}  // namespace hone::check

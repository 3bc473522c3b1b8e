// The styles of made-up numbers, and the filling of memory with them.
#include "inputs.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "numbers.h"

namespace hone::check {
namespace {

// SplitMix64. The standard distributions differ between libraries, and a seed should not.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }
  uint32_t below(size_t limit) { return static_cast<uint32_t>((bits() >> 32) * limit >> 32); }
  bool one_in(uint32_t odds) { return below(odds) == 0; }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  uint64_t state_;
};

enum class Integers : uint8_t {
  Tiny,       // 0 to 3: modes and flags
  Small,      // 1 to 12: short loops and indices
  Powers,     // 1 to 64: sizes that divide each other
  Blocks,     // multiples of 32, up to 512: rows of whole tiles
  Ascending,  // larger from one to the next: extents and then their strides
  Notable,    // what the program compares with
  Any,        // every bit random, or an edge value: hashes, masks and packed data
};

enum class Floats : uint8_t { Unit, Signed, Wide, Round };

struct Style {
  Integers parameters;
  Integers data;
  Floats floats;
  // One parameter in this many is 0 or 1 instead, as offsets, flags and inner strides tend to be.
  uint32_t plain_odds;
};

// The lengths share no factor, so that the seeds go through every combination.
Style style_of(uint32_t seed) {
  using enum Integers;
  static constexpr std::array parameters{Small, Powers, Blocks, Tiny, Notable, Blocks, Ascending, Powers, Any};
  static constexpr std::array data{Any, Small, Any, Tiny, Notable};
  static constexpr std::array floats{Floats::Unit, Floats::Signed, Floats::Unit, Floats::Wide,
                                     Floats::Unit, Floats::Signed, Floats::Round};
  static constexpr std::array plain_odds{1000U, 4U, 8U, 2U};
  return {parameters[seed % parameters.size()], data[seed % data.size()], floats[seed % floats.size()],
          plain_odds[seed % plain_odds.size()]};
}

uint64_t any_integer(Random& random, uint32_t bits) {
  if (!random.one_in(8)) return random.bits();
  // Around 0, and around the change of sign.
  return (random.one_in(2) ? uint64_t{1} << (bits - 1) : 0) + random.below(4) - 2;
}

uint64_t make_integer(Random& random, Integers style, uint32_t bits, size_t position,
                      std::span<const uint32_t> notable) {
  switch (style) {
    case Integers::Tiny: return random.below(4);
    case Integers::Small: return 1 + random.below(12);
    case Integers::Powers: return 1U << random.below(7);
    case Integers::Blocks: return 32U << random.below(5);
    case Integers::Ascending: return 1 + position % 64 * 3 + random.below(3);
    case Integers::Notable:
      return notable.empty() || random.one_in(3) ? random.below(40) : notable[random.below(notable.size())];
    case Integers::Any: break;
  }
  return any_integer(random, bits);
}

double make_float(Random& random, Floats style) {
  switch (style) {
    case Floats::Unit: return random.between(0.02, 1);
    case Floats::Signed: return random.between(-1.5, 1.5);
    case Floats::Wide: return random.between(-0.5, 1) * (1U << random.below(7));
    case Floats::Round: break;
  }
  return random.below(7) * 0.5 - 1;
}

void fill(Bytes& memory, const Region& region, const Style& style, std::span<const uint32_t> notable, uint64_t address,
          Random& random) {
  size_t position = 0;
  for (const Scalar& scalar : region.scalars) {
    const bool is_parameter = region.role == Role::Parameters && !scalar.in_long_array;
    const bool plain = is_parameter && random.one_in(style.plain_odds);
    uint64_t pattern = 0;
    if (scalar.kind == Kind::Address) {
      pattern = address + scalar.target;
    } else if (scalar.kind == Kind::Float) {
      const Floats floats = region.role == Role::Texels && style.floats != Floats::Signed ? Floats::Unit : style.floats;
      pattern = encode_float(plain && style.plain_odds < 4 ? random.below(2) : make_float(random, floats), scalar.bits);
    } else if (plain) {
      pattern = random.below(2);
    } else if (scalar.kind == Kind::Normalized || (scalar.bits < 32 && !is_parameter)) {
      pattern = any_integer(random, scalar.bits);
    } else {
      pattern = make_integer(random, is_parameter ? style.parameters : style.data, scalar.bits, position++, notable);
    }
    store(memory, scalar, pattern);
  }
}

// Tiles the picture. The two triangles of a square face opposite ways, and depth and w vary.
void fill_corners(Bytes& memory, const Region& region, Random& random) {
  static constexpr std::array<std::array<uint32_t, 2>, 6> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 0}, {0, 1}, {1, 1}}};
  for (size_t vertex = 0; vertex < region.scalars.size() / 4; ++vertex) {
    const size_t square = vertex / corners.size();
    const auto [right, down] = corners[vertex % corners.size()];
    const auto coordinate = [](size_t line) { return static_cast<double>(line) * 2 / squares_per_side - 1; };
    const double w = 1 + random.below(2);
    const std::array position{coordinate(square % squares_per_side + right),
                              coordinate(square / squares_per_side + down), random.between(0.1, 0.9), 1.0};
    for (size_t axis = 0; axis < 4; ++axis) {
      store(memory, region.scalars[vertex * 4 + axis], encode_float(position[axis] * w, 32));
    }
  }
}

void fill_blank(Bytes& memory, const Region& region) {
  for (uint32_t offset = 0; offset < region.size; offset += 4) {
    store(memory, {.offset = region.offset + offset, .bits = 32}, blank_word);
  }
}

// The constants that an array's length or the workgroup's size depends on.
std::set<Id> sizing_constants(const Module& module) {
  std::set<Id> sizing;
  for (const Instruction& instruction : module.instructions()) {
    const bool is_size = instruction.opcode == Op::OpSpecConstantComposite &&
                         module.decoration(instruction.result, spv::Decoration::BuiltIn);
    if (is_size || instruction.opcode == Op::OpTypeArray || instruction.opcode == Op::OpExecutionModeId ||
        instruction.opcode == Op::OpTypeCooperativeMatrixKHR) {
      sizing.insert(instruction.uses.begin(), instruction.uses.end());
    }
  }
  // A constant uses only earlier ones, so one backward sweep closes the set.
  for (auto at = module.instructions().rbegin(); at != module.instructions().rend(); ++at) {
    if (sizing.contains(at->result)) sizing.insert(at->uses.begin(), at->uses.end());
  }
  return sizing;
}

}  // namespace

std::vector<uint32_t> notable_integers(const Program& program) {
  // Larger ones would make loops long.
  constexpr uint32_t largest = 1024;
  std::set<uint32_t> found;
  for (const Stage& stage : program) {
    for (const Instruction& instruction : stage.module.instructions()) {
      if (instruction.opcode == Op::OpSwitch && stage.module.type_of(instruction.operands[0]).operands[0] <= 32) {
        for (size_t at = 2; at < instruction.operands.size(); at += 2) found.insert(instruction.operands[at]);
      } else if (instruction.opcode >= Op::OpIEqual && instruction.opcode <= Op::OpSLessThanEqual) {
        for (const Id operand : instruction.uses) found.insert(stage.module.constant(operand).value_or(0));
      }
    }
  }
  return {found.begin(), found.upper_bound(largest)};
}

Inputs make_inputs(const Plan& plan, std::span<const uint32_t> notable, uint64_t address, uint32_t seed) {
  static constexpr std::array<std::array<uint32_t, 3>, 4> workgroups{{{1, 1, 1}, {3, 1, 1}, {2, 2, 1}, {2, 2, 2}}};
  Random random(seed);
  Inputs inputs{.memory = Bytes(plan.size), .workgroups = workgroups[random.below(4)], .instance = random.below(3)};
  for (const Region& region : plan.regions) {
    if (region.role == Role::Captured || region.role == Role::Picture) {
      fill_blank(inputs.memory, region);
    } else if (region.role == Role::Corners) {
      fill_corners(inputs.memory, region, random);
    } else {
      fill(inputs.memory, region, style_of(seed), notable, address, random);
    }
  }
  return inputs;
}

Specialization make_specialization(const Program& program, std::span<const uint32_t> notable, uint32_t round) {
  Random random(round);
  Specialization defaults;
  Specialization changed;
  std::set<uint32_t> pinned;
  for (const Stage& stage : program) {
    const Module& module = stage.module;
    const std::set<Id> sizing = sizing_constants(module);
    for (const Instruction& constant : module.instructions()) {
      const auto number =
          constant.result != 0 ? module.decoration(constant.result, spv::Decoration::SpecId) : std::nullopt;
      if (!number) continue;
      const Instruction& type = module[constant.type];
      const uint32_t bits = type.opcode == Op::OpTypeBool ? 32 : type.operands[0];
      const uint64_t value =
          module.constant(constant.result).value_or(0) | (bits == 64 ? uint64_t{constant.operands[1]} << 32 : 0);
      // GLSL gives a workgroup size the default 1 even where a named constant has the same number.
      defaults[*number] = {std::max(value, defaults[*number].pattern), bits / 8};
      if (sizing.contains(constant.result)) pinned.insert(*number);
      uint64_t other = make_integer(random, round % 2 == 1 ? Integers::Tiny : Integers::Notable, bits, 0, notable);
      if (type.opcode == Op::OpTypeBool) other = round == 1 ? value ^ 1 : random.below(2);
      if (type.opcode == Op::OpTypeFloat) other = encode_float(make_float(random, Floats::Unit), bits);
      changed[*number] = {other, bits / 8};
    }
  }
  if (round == 0) return defaults;
  for (const uint32_t number : pinned) changed[number] = defaults[number];
  return changed;
}

}  // namespace hone::check

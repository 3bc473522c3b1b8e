// Each access calls a function that takes the next slot of the log with an atomic addition.
//
// A barrier or an atomic operation is logged before and after, so that whatever it orders has an event of
// each invocation in between.
#include "trace.h"

#include <algorithm>
#include <set>
#include <utility>

#include "locate.h"

namespace hone::check {
namespace {

using spv::ExecutionModel;
using spv::StorageClass;

constexpr uint32_t digest_factor = 0x9E3779B1;
constexpr uint32_t digested_elements = 4;
// More than the workgroups of a run along any axis.
constexpr uint32_t workgroup_radix = 256;

struct Access {
  Action action;
  Path path;
  Id value = 0;  // that it writes, if an operand has it
};

bool is_atomic(Op opcode) { return std::string_view(spv::OpToString(opcode)).starts_with("OpAtomic"); }

std::vector<Access> accesses_of(const Module& module, const Instruction& instruction) {
  const Words& operands = instruction.operands;
  const auto pointer = [&](size_t index) { return pointer_path(module, operands[index]); };
  switch (instruction.opcode) {
    case Op::OpLoad: return {{Action::Read, pointer(0)}};
    case Op::OpStore: return {{Action::Write, pointer(0), operands[1]}};
    case Op::OpCopyMemory: return {{Action::Read, pointer(1)}, {Action::Write, pointer(0)}};
    case Op::OpImageRead: return {{Action::Read, texel_path(module, operands[0], operands[1])}};
    case Op::OpImageWrite: return {{Action::Write, texel_path(module, operands[0], operands[1]), operands[2]}};
    case Op::OpAtomicLoad: return {};
    default:
      if (!is_atomic(instruction.opcode)) return {};
      return {{Action::Atomic, pointer(0)}};
  }
}

std::optional<Action> synchronization_of(Op opcode) {
  if (opcode == Op::OpControlBarrier) return Action::Barrier;
  if (is_atomic(opcode) || opcode == Op::OpBeginInvocationInterlockEXT || opcode == Op::OpEndInvocationInterlockEXT)
    return Action::Signal;
  return std::nullopt;
}

class Tracer {
 public:
  Tracer(const Program& program, size_t stage, const Plan& plan, std::vector<Site>& sites)
      : module_(program[stage].module),
        interface_(program[stage].interface),
        stage_(stage),
        plan_(plan),
        sites_(sites),
        out_(module_),
        uint_(out_.uint_type()),
        zero_(out_.uint_constant(0)),
        logger_(out_.fresh_id()),
        ticket_(add_private_word()) {}

  Words run() {
    for (const Instruction& instruction : out_.code) {
      for (const Access& access : accesses_of(module_, instruction)) {
        if (access.action != Action::Read) written_.insert(memory_of(module_, plan_, access.path));
      }
    }
    written_.erase(std::nullopt);
    bool must_start = false;
    out_.rewrite_code([&](Instruction instruction) {
      const bool is_prologue = instruction.opcode == Op::OpLabel || instruction.opcode == Op::OpVariable;
      if (!is_prologue && std::exchange(must_start, instruction.result == interface_.function)) start();
      trace(std::move(instruction));
    });
    define_logger();
    return out_.finish();
  }

 private:
  Id add_private_word() {
    const Id variable = out_.add_variable(StorageClass::Private, uint_);
    out_.variables.back().operands.push_back(zero_);
    return variable;
  }

  Id mix(Id sum, uint32_t factor, Id term) {
    return out_.emit(Op::OpIAdd, uint_, {out_.emit(Op::OpIMul, uint_, {sum, out_.uint_constant(factor)}), term});
  }

  Id mix_components(Id sum, uint32_t factor, Id value, Id scalar, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) {
      const Id part = count == 1 ? value : out_.emit(Op::OpCompositeExtract, scalar, {value, index});
      sum = mix(sum, factor, out_.emit(Op::OpBitcast, uint_, {part}));
    }
    return sum;
  }

  Id digest_number(Id sum, Id value, const Numeric& number) {
    if (number.bits == 32) return mix_components(sum, digest_factor, value, number.scalar, number.count);
    const bool is_float = number.kind == Kind::Float;
    const Id scalar = is_float ? out_.declare(Op::OpTypeFloat, 0, {32}) : uint_;
    const Id resized =
        out_.emit(is_float ? Op::OpFConvert : Op::OpUConvert, out_.vector_type(scalar, number.count), {value});
    return mix_components(sum, digest_factor, resized, scalar, number.count);
  }

  // Equal values have equal digests. Of an array, only the first elements count.
  Id digest(Id sum, Id value, const Instruction& type) {
    const Words& operands = type.operands;
    if (const auto number = out_.numeric(type.result)) return digest_number(sum, value, *number);
    Words parts;
    switch (type.opcode) {
      case Op::OpTypeBool:
        return mix(sum, digest_factor, out_.emit(Op::OpSelect, uint_, {value, out_.uint_constant(1), zero_}));
      case Op::OpTypePointer:
        if (StorageClass{operands[0]} != StorageClass::PhysicalStorageBuffer) return sum;
        return mix_components(sum, digest_factor, out_.emit(Op::OpBitcast, out_.vector_type(uint_, 2), {value}), uint_,
                              2);
      case Op::OpTypeStruct: parts = operands; break;
      case Op::OpTypeVector:
      case Op::OpTypeMatrix: parts.assign(operands[1], operands[0]); break;
      case Op::OpTypeArray: parts.assign(std::min(least_length(module_, type), digested_elements), operands[0]); break;
      default: break;
    }
    for (uint32_t index = 0; index < parts.size(); ++index)
      sum = digest(sum, out_.emit(Op::OpCompositeExtract, parts[index], {value, index}), module_[parts[index]]);
    return sum;
  }

  // Returns the event's index.
  Id log(Site site, Id location, Id digest) {
    site.stage = stage_;
    sites_.push_back(std::move(site));
    return out_.emit(Op::OpFunctionCall, uint_, {logger_, out_.uint_constant(sites_.size() - 1), location, digest});
  }

  void start() {
    Id workgroup = out_.uint_constant(nowhere);
    if (interface_.model == ExecutionModel::GLCompute) {
      const Id id = out_.load_built_in(interface_.inputs, spv::BuiltIn::WorkgroupId, out_.vector_type(uint_, 3));
      workgroup = mix_components(zero_, workgroup_radix, id, uint_, 3);
    }
    out_.emit_statement(Op::OpStore, {ticket_, log({Action::Start}, workgroup, zero_)});
  }

  void trace(Instruction instruction) {
    bool has_signalled = false;
    for (const Access& access : accesses_of(module_, instruction)) {
      if (!written_.contains(memory_of(module_, plan_, access.path))) continue;
      Site site{.action = access.action, .position = instruction.position};
      const Id location = locate(out_, plan_, access.path, site);
      out_.release(access.value);
      log(std::move(site), location,
          access.value != 0 ? digest(zero_, access.value, module_.type_of(access.value)) : zero_);
      has_signalled = access.action == Action::Atomic;
    }
    const std::optional<Action> synchronization = synchronization_of(instruction.opcode);
    if (synchronization && !has_signalled) log({*synchronization}, zero_, zero_);
    out_.code.push_back(std::move(instruction));
    if (synchronization) log({*synchronization}, zero_, zero_);
  }

  // An invocation that has found the log full leaves it alone, which keeps long runs quick.
  void define_logger() {
    const Id event = out_.vector_type(uint_, 4);
    const Id buffer = out_.add_word_buffer(plan_.log.set, plan_.log.binding, 4);
    const Id last_index = add_private_word();
    const Id limit = out_.uint_constant(most_events);
    const auto pointer = [&](Id type, Words indices) {
      indices.insert(indices.begin(), {buffer, zero_});
      return out_.emit(Op::OpAccessChain, out_.pointer_type(StorageClass::StorageBuffer, type), std::move(indices));
    };
    const Id type = out_.declare(Op::OpTypeFunction, 0, {uint_, uint_, uint_, uint_});
    out_.code.push_back({Op::OpFunction, uint_, logger_, {0, type}});
    Words fields;
    while (fields.size() < 3) fields.push_back(out_.emit(Op::OpFunctionParameter, uint_, {}));
    out_.emit(Op::OpLabel, 0, {});
    const Id has_room =
        out_.emit(Op::OpULessThan, out_.bool_type(), {out_.emit(Op::OpLoad, uint_, {last_index}), limit});
    const Id append = out_.fresh_id();
    const Id done = out_.fresh_id();
    out_.emit_statement(Op::OpSelectionMerge, {done, 0});
    out_.emit_statement(Op::OpBranchConditional, {has_room, append, done});

    out_.code.push_back({Op::OpLabel, 0, append});
    // The Vulkan memory model asks for a further capability before the device's scope may be used.
    const auto scope =
        module_.declares(spv::Capability::VulkanMemoryModel) ? spv::Scope::QueueFamily : spv::Scope::Device;
    const Id index =
        out_.emit(Op::OpAtomicIAdd, uint_,
                  {pointer(uint_, {zero_, zero_}), out_.uint_constant(word(scope)), zero_, out_.uint_constant(1)});
    out_.emit_statement(Op::OpStore, {last_index, index});
    const Id fits = out_.emit(Op::OpULessThan, out_.bool_type(), {index, limit});
    const Id slot =
        out_.emit(Op::OpIAdd, uint_, {out_.emit(Op::OpSelect, uint_, {fits, index, limit}), out_.uint_constant(1)});
    fields.insert(fields.begin() + 1, out_.emit(Op::OpLoad, uint_, {ticket_}));
    out_.emit_statement(Op::OpStore, {pointer(event, {slot}), out_.emit(Op::OpCompositeConstruct, event, fields)});
    out_.emit_statement(Op::OpBranch, {done});

    out_.code.push_back({Op::OpLabel, 0, done});
    out_.emit_statement(Op::OpReturnValue, {out_.emit(Op::OpLoad, uint_, {last_index})});
    out_.emit_statement(Op::OpFunctionEnd);
  }

  const Module& module_;
  const Interface& interface_;
  size_t stage_;
  const Plan& plan_;
  std::vector<Site>& sites_;
  Rewriter out_;
  Id uint_;
  Id zero_;
  Id logger_;
  Id ticket_;                                  // holds the index of the invocation's Start
  std::set<std::optional<uint64_t>> written_;  // reads of other memory cannot race
};

}  // namespace

Words trace_accesses(const Program& program, size_t stage, const Plan& plan, std::vector<Site>& sites) {
  const ExecutionModel model = program[stage].interface.model;
  if (model != ExecutionModel::GLCompute && model != ExecutionModel::Vertex && model != ExecutionModel::Fragment)
    return program[stage].module.words();
  return Tracer(program, stage, plan, sites).run();
}

}  // namespace hone::check

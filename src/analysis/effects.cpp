// The table of effects. A pool in `reads` or `writes` stands for all that is in it.
#include "analysis/effects.h"

#include "ir/calls.h"

namespace hone {
namespace {

using Pools = std::initializer_list<Pool>;
using enum Pool;

constexpr Pools shared_memory = {device, workgroup, task_payload, output};
constexpr Pools all_but_local = {
    workgroup,         task_payload,       output,      device, payload, incoming_payload, hit_attributes,
    helper_invocation, subgroup_built_ins, ray_maximum, other};

constexpr uint32_t coherent_memory = MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible;
constexpr uint32_t coherent_texel = ImageOperands::MakeTexelAvailable | ImageOperands::MakeTexelVisible;
constexpr uint32_t acquiring =
    MemorySemantics::Acquire | MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;
constexpr uint32_t releasing =
    MemorySemantics::Release | MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;

bool takes_texel(const Node* node) { return grammar(node->op).category == OpCategory::image; }

// The mask of a node's memory or image operands, which is its first literal.
uint32_t first_mask(const Node* node) {
  const auto* const found = std::ranges::find(*node, Op::Literal, &Node::op);
  return found != node->end() ? static_cast<uint32_t>(bits_of(*found)) : 0;
}

// What the memory or image operands of an access say.
Observation observation_in(const Node* access, uint32_t mask) {
  const bool is_texel = takes_texel(access);
  if ((mask & (is_texel ? uint32_t{ImageOperands::VolatileTexel} : MemoryAccess::Volatile)) != 0)
    return Observation::is_volatile;
  return (mask & (is_texel ? coherent_texel : coherent_memory)) != 0 ? Observation::coherent : Observation::plain;
}

// Memory that is reached through a parameter or a descriptor heap may be anywhere, and the pointer's decorations say
// how it is observed.
Observation observation_of(const Module& module, const Place* place, const Node* access) {
  if (!place->root->is_wild) return place->observation;
  const Node* source = operand(access, 0);
  if (source->op == Op::Load && takes_texel(access)) source = operand(source, 0);
  for (source = base_of(source); is_untyped_chain(source->op);) source = base_of(operand(source, 1));
  return std::max(place->observation, declared_observation(module, source));
}

bool is_shader_call(std::string_view name) {
  const auto has = [&](std::string_view part) { return name.contains(part); };
  return name.starts_with("Trace") || name.starts_with("ExecuteCallable") || name.starts_with("ReorderThread") ||
         (name.starts_with("HitObject") && (has("Trace") || has("Execute")));
}

}  // namespace

bool has_implicit_lod(const Module& module, const Node* node) {
  if (node->op == Op::ImageSampleFootprintNV) return true;
  return (node->op == Op::ImageGather || node->op == Op::ImageSparseGather) &&
         module.has(Capability::ImageGatherBiasLodAMD) && (mask_of(node, 3) & ImageOperands::Lod) == 0;
}

Access Effects::access(const Node* node) {
  if (!takes_texel(node)) {
    Place* place = places_.of((*node)[0], node->op == Op::Load ? node->type : stored_value(node)->type);
    const uint32_t mask = mask_of(node, memory_operands_at(node));
    return {place, std::max(observation_of(module_, place, node), observation_in(node, mask)),
            mask & MemoryAccess::NonPrivatePointer, (mask & MemoryAccess::NonPrivatePointer) != 0};
  }
  const size_t at = node->op == Op::ImageWrite ? 3 : 2;
  const uint32_t mask = mask_of(node, at);
  constexpr uint32_t addressing = ImageOperands::Lod | ImageOperands::ConstOffset | ImageOperands::Offset;
  const bool has_sample = (mask & ImageOperands::Sample) != 0 && at + 1 < node->size;
  Place* place = (mask & addressing) != 0
                     ? places_.all_texels((*node)[0])->root->whole
                     : places_.texel(operand(node, 0), operand(node, 1), has_sample ? operand(node, at + 1) : nullptr);
  const bool lacks_coordinates = place->depth == 0 || (place->is_descriptor && place->depth == 1);
  const Observation observation = std::max(observation_of(module_, place, node), observation_in(node, mask));
  return {lacks_coordinates ? place->root->whole : place, observation, mask & ~uint32_t{ImageOperands::Nontemporal},
          (mask & ImageOperands::NonPrivateTexel) != 0};
}

Observation Effects::observation(const Node* reader) {
  if (is_read(reader) || reader->op == Op::ImageSparseRead) return access(reader).observation;
  if (reader->size == 0) return Observation::plain;
  return std::max(places_.of((*reader)[0])->observation, observation_in(reader, first_mask(reader)));
}

// One instruction's part of a summary.
class Effects::Row {
 public:
  enum class Reach : uint8_t { own, all };

  Row(Effects& effects, const Node* node, Summary& summary, Reach reach)
      : effects_(effects), places_(effects.places_), node_(node), summary_(summary), reach_(reach) {}

  void fill() {
    const Node& n = *node_;
    switch (n.op) {
      case Op::Load:
      case Op::ImageRead:
      case Op::ImageSparseRead: return accesses(effects_.access(node_), summary_.reads);
      case Op::Store:
      case Op::ImageWrite: return accesses(effects_.access(node_), summary_.writes);
      case Op::CopyMemory:
      case Op::CopyMemorySized: return copies();
      case Op::GlslModf:
      case Op::GlslFrexp: return accesses(pointed_to(1), summary_.writes);
      case Op::CooperativeMatrixLoadKHR:
      case Op::CooperativeMatrixLoadNV:
      case Op::CooperativeMatrixLoadTensorNV:
      case Op::CooperativeVectorLoadNV: return cooperates();
      case Op::CooperativeMatrixStoreKHR:
      case Op::CooperativeMatrixStoreNV:
      case Op::CooperativeMatrixStoreTensorNV:
      case Op::CooperativeVectorStoreNV: cooperates(); return writes(root_of(0));
      case Op::CooperativeMatrixPerElementOpNV:
      case Op::CooperativeMatrixReduceNV: summary_.is_convergent = true; [[fallthrough]];
      case Op::FunctionCall: return calls();
      case Op::IsHelperInvocationEXT: return reads(places_.all_of(helper_invocation));
      case Op::Unreachable: return;
      default: break;
    }
    if (kind(n.op) == Kind::reader) return reads_operands();
    if (kind(n.op) <= Kind::convergent) return reads(places_.all_of(device));  // of an aliased texture
    summary_.is_ordered = true;
    summary_.may_exit |= kind(n.op) == Kind::terminator;
    fill_ordered();
  }

 private:
  void fill_ordered() {
    const Node& n = *node_;
    switch (n.op) {
      case Op::MemoryBarrier: return synchronizes(n[1], std::nullopt);
      case Op::ControlBarrier:
      case Op::ControlBarrierArriveINTEL:
      case Op::ControlBarrierWaitINTEL: summary_.is_convergent = true; return lets_change(shared_memory);
      case Op::EmitVertex:
      case Op::EmitStreamVertex: return lets_change({output});
      case Op::EndPrimitive:
      case Op::EndStreamPrimitive:
      case Op::SetMeshOutputsEXT:
      case Op::NonSemantic: return;
      case Op::EmitMeshTasksEXT: return lets_read({task_payload, device});
      case Op::ReportIntersectionKHR:
        summary_.may_exit = true;
        lets_change({hit_attributes, device});
        return lets_write({ray_maximum, subgroup_built_ins});
      case Op::IgnoreIntersectionKHR:
      case Op::TerminateRayKHR: return lets_read({incoming_payload, device});
      case Op::RayQueryInitializeKHR:
      case Op::RayQueryTerminateKHR:
      case Op::RayQueryGenerateIntersectionKHR:
      case Op::RayQueryConfirmIntersectionKHR:
      case Op::RayQueryProceedKHR: return changes(root_of(0));
      case Op::Kill:
      case Op::TerminateInvocation: return lets_read({device});
      case Op::DemoteToHelperInvocation:
        summary_.may_exit = true;
        lets_read({device});
        return lets_write({helper_invocation});
      case Op::BeginInvocationInterlockEXT:
      case Op::EndInvocationInterlockEXT: summary_.is_convergent = true; return lets_change({device});
      default: break;
    }
    if (grammar(n.op).category == OpCategory::atomic) return acts_atomically();
    summary_.is_convergent = true;
    for (uint32_t i = 0; i < n.size; ++i) {
      if (is_pointer(operand(node_, i)->type)) changes(root_of(i));
    }
    if (is_shader_call(grammar(n.op).name)) {
      // The NV forms name their payload by its location.
      if (n.op == Op::TraceNV || n.op == Op::TraceMotionNV || n.op == Op::ExecuteCallableNV)
        lets_change({payload, incoming_payload});
      lets_change({device});
      return lets_write({subgroup_built_ins});
    }
    summary_.may_exit = true;
    for (const Pool pool : all_but_local) changes(places_.all_of(pool));
    calls();
  }

  void reads(Place* place) { summary_.reads.add(places_, place, node_); }
  void writes(Place* place) { summary_.writes.add(places_, place, node_); }
  void changes(Place* place) { reads(place), writes(place); }
  // What the instruction lets others do to whole pools, which is not an access of its own.
  void lets_read(Pools pools) {
    if (reach_ == Reach::own) return;
    for (const Pool pool : pools) reads(places_.all_of(pool));
  }
  void lets_write(Pools pools) {
    if (reach_ == Reach::own) return;
    for (const Pool pool : pools) writes(places_.all_of(pool));
  }
  void lets_change(Pools pools) { lets_read(pools), lets_write(pools); }

  // A reader with no row of its own, such as a ray query's, reads all that its pointers lead into.
  void reads_operands() {
    for (uint32_t i = 0; i < node_->size; ++i) {
      if (is_pointer(operand(node_, i)->type)) reads(root_of(i));
    }
  }

  Place* root_of(size_t index) { return places_.of((*node_)[index])->root->whole; }

  Access pointed_to(size_t index) {
    Place* place = places_.of((*node_)[index]);
    return {place, std::max(place->observation, observation_in(node_, first_mask(node_))), 0};
  }

  void accesses(const Access& access, PlaceSet& set) {
    set.add(places_, access.place, node_);
    if (access.observation == Observation::plain) return;
    summary_.is_ordered = true;
    if (reach_ == Reach::all) changes(access.place);
  }

  // Memory operands are rare enough here to make both sides volatile.
  void copies() {
    const bool is_sized = node_->op == Op::CopyMemorySized;
    for (const size_t side : {0, 1}) {
      Access access = pointed_to(side);
      if (is_sized || access.place->type == nullptr) access.place = access.place->root->whole;
      if (node_->size > (is_sized ? 3 : 2)) access.observation = Observation::is_volatile;
      accesses(access, side == 0 ? summary_.writes : summary_.reads);
    }
  }

  // The pointer names only the first element, and other invocations may do the access.
  void cooperates() {
    summary_.is_convergent = true;
    Access access = pointed_to(0);
    access.place = access.place->root->whole;
    accesses(access, summary_.reads);
    summary_.is_ordered |= (first_mask(node_) & MemoryAccess::NonPrivatePointer) != 0;
    calls();
  }

  void calls() {
    for_each_function_operand(node_, [&](Function* function) {
      const Summary& callee = effects_.of(function);
      const auto translate = [&](const PlaceSet& from, PlaceSet& to) {
        for (const auto& [place, _] : from) {
          if (place->root->pool != Pool::function) {
            if (reach_ == Reach::all) to.add(places_, place, node_);
            continue;
          }
          const std::optional<size_t> index = index_in(function, ancestor_at(place, 0)->base);
          for (Node* argument :
               index && node_->op == Op::FunctionCall ? node_->from(1 + *index).first(1) : node_->from(0)) {
            const Type* type = resolve(argument)->type;
            if (is_pointer(type) && storage_class(type) == StorageClass::Function)
              to.add(places_, places_.of(argument), node_);
          }
          if (place->root->is_wild) to.add(places_, place, node_);
        }
      };
      translate(callee.reads, summary_.reads);
      translate(callee.writes, summary_.writes);
      if (reach_ == Reach::all) summary_.add_flags(callee);
    });
  }

  void acts_atomically() {
    Place* place = places_.of((*node_)[0], node_->type);
    changes(place);
    synchronizes((*node_)[2], place->root->pool);
    if (node_->op == Op::AtomicCompareExchange || node_->op == Op::AtomicCompareExchangeWeak)
      synchronizes((*node_)[3], place->root->pool);
  }

  // A release lets others read the named classes, and an acquire lets their writes in.
  void synchronizes(Node* semantics, std::optional<Pool> own) {
    semantics = resolve(semantics);
    const uint32_t bits = semantics->op == Op::Constant ? static_cast<uint32_t>(bits_of(semantics)) : UINT32_MAX;
    const auto name = [&](Pools pools) {
      if ((bits & releasing) != 0) lets_read(pools);
      if ((bits & acquiring) != 0) lets_write(pools);
    };
    if ((bits & (MemorySemantics::UniformMemory | MemorySemantics::ImageMemory)) != 0) name({device});
    if ((bits & MemorySemantics::WorkgroupMemory) != 0) name({workgroup, task_payload});
    if ((bits & MemorySemantics::OutputMemory) != 0) name({output});
    if (own) name({*own});
  }

  Effects& effects_;
  Places& places_;
  const Node* node_;
  Summary& summary_;
  Reach reach_;
};

void Effects::add(const Node* node, Summary& summary) { Row(*this, node, summary, Row::Reach::all).fill(); }

void Effects::add_own(const Node* node, Summary& summary) { Row(*this, node, summary, Row::Reach::own).fill(); }

void Effects::add_return(const Function* function, Summary& summary) {
  const auto reads = [&](Pools pools) {
    for (const Pool pool : pools) summary.reads.add(places_, places_.all_of(pool), function->last);
  };
  if (!function->is_entry_point) {
    reads(all_but_local);
    reads({private_});
    return summary.reads.add(places_, places_.arguments(), function->last);
  }
  reads({device, incoming_payload, task_payload, other});
  // A geometry shader's outputs count when it emits a vertex, unless it passes its primitive through.
  const bool has_outputs = module_.has(Capability::GeometryShaderPassthroughNV) ||
                           std::ranges::any_of(module_.entry_points, [&](const Node* entry) {
                             return function_of(entry) == function && model_of(entry) != ExecutionModel::Geometry;
                           });
  if (has_outputs) reads({output});
}

bool Effects::has_observable_helpers() {
  if (!has_observable_helpers_) {
    has_observable_helpers_ =
        module_.has(ExecutionModel::Fragment) && std::ranges::any_of(module_.functions, [&](Function* function) {
          for (const Node* node : nodes_of(function)) {
            if (kind(node->op) == Kind::convergent || grammar(node->op).category == OpCategory::group ||
                node->op == Op::ExtInst || has_implicit_lod(module_, node))
              return true;
          }
          return false;
        });
  }
  return *has_observable_helpers_;
}

}  // namespace hone

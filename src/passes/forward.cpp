#include "passes/forward.h"

#include <boost/container/small_vector.hpp>

namespace hone {
namespace {

constexpr size_t max_merged_arms = 64;
constexpr uint64_t max_assembled_members = 16;

bool is_constant_step(const Place* step) {
  return step->base == nullptr && static_cast<uint64_t>(step->offset) < element_count(step->parent->type);
}

// The channels that an image's format keeps exactly, if it loses nothing of them.
uint32_t exact_channels(const Type* image) {
  switch (image->op == Op::TypeImage ? format_of(image) : ImageFormat::Unknown) {
    case ImageFormat::R32f:
    case ImageFormat::R32i:
    case ImageFormat::R32ui: return 1;
    case ImageFormat::Rg32f:
    case ImageFormat::Rg32i:
    case ImageFormat::Rg32ui: return 2;
    case ImageFormat::Rgba32f:
    case ImageFormat::Rgba32i:
    case ImageFormat::Rgba32ui: return 4;
    default: return 0;
  }
}

}  // namespace

Nodes operands_for_part(Module& module, const Node* access, const Type* part) {
  const size_t at = memory_operands_at(access);
  const uint32_t mask = mask_of(access, at);
  if ((mask & MemoryAccess::Aligned) == 0) return access->from(at);
  const uint32_t alignment = std::min<uint32_t>(literal_of(access, at + 1), is_plain(part) ? part->shape.width / 8 : 1);
  return module.join({(*access)[at], module.literal(alignment)}, access->from(at + 2));
}

const Place* Forwarder::holder_of(const Place* place, const Access& access, const Node* user) const {
  for (const Place* holder = place; holder != nullptr; holder = holder->parent) {
    const Fact& fact = holder->fact;
    if (fact.node == nullptr || fact.operands != access.operands) continue;
    // A relaxed load may have lost bits that a full one must see.
    if (fact.is_relaxed && is_read(user) && !user->has(Flag::relaxed)) continue;
    // A helper invocation's store did nothing, and its neighbours can tell.
    if (fact.is_stored && is_read(user) && place->root->pool == Pool::device &&
        context_.effects.has_observable_helpers())
      continue;
    if (holder != place &&
        (holder->type == nullptr || holder->type->storage_only || holder->type->has_variable_pointer))
      continue;
    if (history.since(place, fact.time) == nullptr) return holder;
  }
  return nullptr;
}

Node* Forwarder::known(Place* place, const Access& access, const Node* user) {
  const Place* holder = holder_of(place, access, user);
  if (holder == nullptr) return nullptr;
  Node* value = resolve(holder->fact.node);
  if (holder == place) return value;
  const bool is_any_lane = place->base != nullptr && place->offset == 0 && is_plain_vector(place->parent->type);
  const Place* last = is_any_lane ? place->parent : place;
  boost::container::small_vector<Node*, 8> operands;
  for (const Place* step = last; step != holder; step = step->parent) {
    if (!is_constant_step(step)) return nullptr;
    operands.insert(operands.begin(), context_.module.literal(static_cast<uint32_t>(step->offset)));
  }
  operands.insert(operands.begin(), value);
  if (last != holder) value = rewriter_.make(Op::CompositeExtract, last->type, operands, user->flags);
  return is_any_lane ? rewriter_.make(Op::VectorExtractDynamic, place->type, {value, place->base}, user->flags) : value;
}

Node* Forwarder::known_by_parts(const Access& access, const Node* load) {
  Place* place = access.place;
  if (!place->has_children || place->type == nullptr || place->type->storage_only || place->type->opaque)
    return nullptr;
  const uint64_t count = element_count(place->type);
  if (count == 0 || count > max_assembled_members) return nullptr;
  for (uint64_t i = count; i-- > 0;) {
    if (holder_of(places_.element(place, i), access, load) == nullptr) return nullptr;
  }
  boost::container::small_vector<Node*, max_lanes> parts;
  for (uint64_t i = 0; i < count; ++i) {
    if (parts.emplace_back(known(places_.element(place, i), access, load)) == nullptr) return nullptr;
  }
  return rewriter_.make(Op::CompositeConstruct, place->type, parts, load->flags);
}

// A texel that was written reads back with its missing channels as (0, 0, 1).
Node* Forwarder::read_back(const Node* read, const Fact& written) {
  Node* texel = resolve(written.node);
  const uint32_t channels = exact_channels((*read)[0]->type);
  const Shape shape = read->type->shape;
  if (channels == 0 || texel->type != read->type || !is_plain(read->type) || shape.width != 32) return nullptr;
  if (shape.lanes <= channels) return texel;
  Module& module = context_.module;
  const uint64_t one = shape.kind == ScalarKind::floating ? std::bit_cast<uint32_t>(1.0F) : 1;
  boost::container::small_vector<Node*, 6> operands{texel, module.constant(read->type, Lanes{shape, {0, 0, 0, one}})};
  for (uint32_t i = 0; i < shape.lanes; ++i) operands.push_back(module.literal(i < channels ? i : shape.lanes + i));
  return rewriter_.make(Op::VectorShuffle, read->type, operands);
}

// One load of an input vector serves all its components.
Node* Forwarder::load_whole_input(Node* load, Place* place) {
  const Place* whole = place->parent;
  if (place->depth != 1 || place->root->pool != Pool::constant || whole->base->op != Op::Variable || load->size != 1)
    return nullptr;
  if (storage_of(whole->base) != StorageClass::Input || !is_plain_vector(whole->type) || whole->type->storage_only)
    return nullptr;
  if (!is_constant_step(place) || whole->type != pointee(whole->base->type)) return nullptr;
  Node* vector = rewriter_.insert(context_.module.make(Op::Load, whole->type, {whole->base}));
  vector->flags = load->flags & Flag::relaxed;
  history.set_fact(place->parent, {.node = vector, .time = vector->mark, .is_relaxed = vector->has(Flag::relaxed)});
  return rewriter_.extract(vector, static_cast<uint32_t>(place->offset), load->flags);
}

void Forwarder::explain(const Node* load, const Place* place) {
  for (const Place* holder = place; holder != nullptr; holder = holder->parent) {
    if (holder->fact.node == nullptr) continue;
    if (const History::Entry* write = history.since(place, holder->fact.time))
      context_.remarks.kept(load, place, write->place, write->cause);
    return;
  }
}

Node* Forwarder::load(Node* node) {
  const Access access = context_.effects.access(node);
  Place* place = access.place;
  node->mark = ++rewriter_.now;
  if (access.observation != Observation::plain) {
    context_.remarks.kept(node, place, access.observation);
    history.touch(place, node->mark, node);
    return nullptr;
  }
  if (place->is_whole()) return nullptr;

  Node* value = known(place, access, node);
  if (value != nullptr && node->op == Op::ImageRead && place->fact.is_stored) value = read_back(node, place->fact);
  if (value == nullptr) value = known_by_parts(access, node);
  if (value != nullptr && value->type == node->type) {
    if (place->root->variable != nullptr)
      context_.remarks.removed(node, place, "is removed: its value is known from an earlier access");
    return value;
  }
  value = node->op == Op::Load ? load_from_source(node, access) : nullptr;
  if (value == nullptr && node->op == Op::Load) value = load_whole_input(node, place);
  if (value == nullptr && context_.settings.makes_remarks) explain(node, place);
  history.set_fact(place, {.node = value != nullptr ? value : node,
                           .time = rewriter_.now,
                           .operands = access.operands,
                           .is_relaxed = node->has(Flag::relaxed)});
  return value;
}

// The last of a vector's components to be stored is stored as the whole vector, which leaves the other
// stores dead. Nothing is written that this stretch of code did not write before.
Place* Forwarder::widen_store(Node* store, const Access& access) {
  Place* place = access.place;
  const Node* pointer = (*store)[0];
  if (place->parent == nullptr || store->op != Op::Store || !is_access_chain(pointer->op) || pointer->size < 2)
    return place;
  Type* vector = place->parent->type;
  if (!is_plain_vector(vector) || vector->storage_only || !is_constant_step(place)) return place;
  std::array<Node*, max_lanes> lanes{};
  for (uint32_t i = 0; i < vector->shape.lanes; ++i) {
    const Place* lane = places_.element(place->parent, i);
    const Fact& fact = lane->fact;
    const bool is_recent = fact.is_stored && fact.time > std::max(last_release_, last_label);
    if (lane != place && (!is_recent || fact.operands != access.operands || history.since(lane, fact.time) != nullptr))
      return place;
    lanes[i] = lane == place ? (*store)[1] : resolve(fact.node);
  }
  Module& module = context_.module;
  Type* type = module.pointer_type(storage_of(pointer), vector);
  Node* whole = pointer->size == 2
                    ? operand(pointer, 0)
                    : rewriter_.make(pointer->op, type, pointer->from(0).first(pointer->size - 1), pointer->flags);
  if (pointer->has(Flag::non_uniform) && !whole->has(Flag::global)) whole->flags |= Flag::non_uniform;
  Node* value = rewriter_.make(Op::CompositeConstruct, vector, Nodes(lanes.data(), vector->shape.lanes));
  module.set_operands(store, module.join({whole, value}, operands_for_part(module, store, vector)));
  rewriter_.has_edited = context_.wants_another_round = true;
  return place->parent;
}

bool Forwarder::store(Node* node) {
  const Access access = context_.effects.access(node);
  Place* place = access.place;
  if (access.observation != Observation::plain || place->is_whole() || is_only_for_storing(stored_value(node))) {
    history.touch(place, ++rewriter_.now, node);
    return true;
  }
  const Node* value = stored_value(node);
  if (value->op == Op::Undef && place->root->is_own()) return false;
  if (!access.is_non_private) {
    const Place* holder = holder_of(place, access, node);
    const bool may_be_there =
        holder == place || (holder != nullptr && (value->op == Op::CompositeExtract || is_constant(value)));
    // Writing back a texel may convert it.
    const bool is_lossless = node->op == Op::Store || place->fact.is_stored || exact_channels((*node)[0]->type) != 0;
    if (may_be_there && is_lossless && known(place, access, node) == value) {
      context_.remarks.removed(node, place, "is removed: the value is already there");
      return false;
    }
  }
  place = widen_store(node, access);
  history.touch(place, ++rewriter_.now, node);
  history.set_fact(place,
                   {.node = stored_value(node), .time = rewriter_.now, .operands = access.operands, .is_stored = true});
  return true;
}

void Forwarder::apply(const Node* node) {
  Summary summary;
  context_.effects.add(node, summary);
  apply(summary);
}

void Forwarder::apply(const Summary& summary) {
  history.touch(summary.writes, ++rewriter_.now);
  const auto is_release = [](const PlaceSet::Item& item) { return item.place->root->is_wild; };
  if (summary.may_exit || std::ranges::any_of(summary.reads, is_release)) last_release_ = rewriter_.now;
}

void Forwarder::leave_arm(Arms& arms, History::Checkpoint start, Node* jump) {
  // One arm past the limit is listed, by which `join` knows that some may not be.
  if (jump == nullptr || arms.joining.size() > max_merged_arms) return history.add_touched_since(start, arms.writes);
  Arms::Arm& arm = arms.joining.emplace_back(Arms::Arm{jump, {}, {}});
  history.add_touched_since(start, arm.writes);
  arms.writes.add(places_, arm.writes);
  for (const auto& [place, _] : history.learned_since(start, max_merged_facts)) {
    const Type* type = place->type;
    if (type == nullptr || !is_computable(type) || place->root->pool == Pool::constant) continue;
    if (history.since(place, place->fact.time) == nullptr) arm.facts.emplace_back(place, place->fact);
  }
}

// What an arm knows of a place at its end, asked when the history is back at the construct's start.
std::optional<Fact> Forwarder::fact_after(const Arms::Arm& arm, const Place* place) const {
  for (const auto& [known_place, fact] : arm.facts) {
    if (known_place == place) return fact;
  }
  const Fact& before = place->fact;
  if (before.node == nullptr || history.since(place, before.time) != nullptr ||
      arm.writes.find(places_, place) != nullptr)
    return std::nullopt;
  return before;
}

void Forwarder::join(const Arms& arms, Label* end, uint32_t start_time) {
  std::vector<std::pair<Place*, Fact>> merged;
  std::vector<Node*> values, parameters;  // by parameter, then by arm
  const auto merge = [&](Place* place, Fact result) {
    for (const Place* step = place; step != nullptr; step = step->parent) {
      if (step->base != nullptr && step->base->mark > start_time) return;
    }
    const size_t first = values.size();
    for (const Arms::Arm& arm : arms.joining) {
      const std::optional<Fact> fact = fact_after(arm, place);
      if (!fact || fact->operands != result.operands) return values.resize(first);
      values.push_back(resolve(fact->node));
      result.is_stored |= fact->is_stored;
      result.is_relaxed |= fact->is_relaxed;
    }
    result.node = values[first];
    if (result.node->mark <= start_time && std::count(values.begin() + static_cast<ptrdiff_t>(first), values.end(),
                                                      result.node) == std::ssize(arms.joining)) {
      values.resize(first);
    } else {
      result.node = parameters.emplace_back(context_.module.make_parameter(place->type));
      result.node->mark = ++rewriter_.now;
    }
    merged.emplace_back(place, result);
  };
  size_t budget = arms.joining.size() <= max_merged_arms ? 2 * max_merged_facts : 0;
  for (const Arms::Arm& arm : arms.joining) {
    for (const auto& [place, fact] : arm.facts) {
      if (budget > 0 && !std::ranges::contains(merged, place, &std::pair<Place*, Fact>::first))
        --budget, merge(place, fact);
    }
  }

  take_writes(arms);
  for (auto& [place, fact] : merged) fact.time = rewriter_.now, history.set_fact(place, fact);
  if (parameters.empty()) return;
  rewriter_.has_edited = true;
  end->parameters = context_.module.join(end->parameters, parameters);
  for (size_t arm = 0; arm < arms.joining.size(); ++arm) {
    for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = values[i * arms.joining.size() + arm];
    context_.module.append_operands(arms.joining[arm].jump, parameters);
  }
}

}  // namespace hone

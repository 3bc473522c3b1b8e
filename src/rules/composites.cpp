// Sees through the instructions that only take composites apart and put them together.
//
// For a vector, the question is where each lane comes from. With that answered, the vector is made anew
// by the one instruction that says it most directly.
#include <boost/container/small_vector.hpp>

#include "ir/typing.h"
#include "rules/rewriter.h"

namespace hone {
namespace {

// How many instructions a lane or a member is followed through.
constexpr uint32_t max_steps = 64;
constexpr uint64_t max_rebuilt_members = 16;

using Path = boost::container::small_vector<Node*, 8>;

bool is_replication(const Node* node) {
  return (node->op == Op::CompositeConstructReplicateEXT || node->op == Op::ConstantCompositeReplicateEXT) &&
         node->type->op != Op::TypeStruct && (*node)[0]->type == element_type(node->type, 0);
}

// A lane of a vector, or a scalar.
struct Source {
  Node* value;
  uint32_t lane = 0;

  bool is_scalar() const { return value->type->op != Op::TypeVector; }
  bool is_undefined() const { return value->op == Op::Undef; }
  bool operator==(const Source&) const = default;
};

// One step towards where a lane of a plain vector comes from.
std::optional<Source> step_back(Module& module, const Source& source) {
  const Node* vector = source.value;
  uint32_t lane = source.lane;
  switch (vector->op) {
    case Op::ConstantComposite:
    case Op::CompositeConstruct:
      for (Node* part : *vector) {
        part = resolve(part);
        if (!is_plain(part->type)) break;
        if (lane < part->type->shape.lanes) return Source{part, lane};
        lane -= part->type->shape.lanes;
      }
      break;
    case Op::CompositeInsert:
      if (vector->size != 3) break;
      return literal_of(vector, 2) == lane ? Source{operand(vector, 0)} : Source{operand(vector, 1), lane};
    case Op::VectorShuffle: {
      Node *first = operand(vector, 0), *second = operand(vector, 1);
      if (!is_plain_vector(first->type) || !is_plain_vector(second->type)) break;
      lane = literal_of(vector, 2 + lane);
      if (lane == UINT32_MAX) return Source{module.undefined(scalar_type(vector->type))};
      return lane < first->type->shape.lanes ? Source{first, lane} : Source{second, lane - first->type->shape.lanes};
    }
    default: break;
  }
  return std::nullopt;
}

Source trace(Module& module, Source source) {
  for (uint32_t budget = max_steps; budget > 0 && !source.is_scalar(); --budget) {
    const std::optional<Source> earlier = step_back(module, source);
    if (!earlier) break;
    source = *earlier;
  }
  return source;
}

// A scalar that was extracted, as the lane that it is.
Source as_lane(const Source& source) {
  const Node* value = source.value;
  if (!source.is_scalar() || value->op != Op::CompositeExtract || value->size != 2 ||
      !is_plain_vector(operand(value, 0)->type))
    return source;
  return {operand(value, 0), literal_of(value, 1)};
}

class VectorBuilder {
 public:
  VectorBuilder(Rewriter& rewriter, Node* node)
      : rewriter_(rewriter), module_(rewriter.module), node_(node), count_(node->type->shape.lanes) {
    for (uint32_t i = 0; i < count_; ++i) sources_[i] = trace(module_, {node, i});
  }

  Node* build() {
    const std::span<Source> lanes = std::span(sources_).first(count_);
    if (std::ranges::all_of(lanes, &Source::is_undefined)) return module_.undefined(node_->type);
    if (std::ranges::all_of(lanes, [](const Source& s) { return s.is_undefined() || s.value->op == Op::Constant; }))
      return constant_lanes();
    if (shuffle() || construct()) return remake();
    return nullptr;
  }

 private:
  // The constant lanes in their places, and zero in the others.
  Node* constant_lanes() const {
    Lanes lanes{node_->type->shape};
    for (uint32_t i = 0; i < count_; ++i)
      lanes.bits[i] = sources_[i].value->op == Op::Constant ? bits_of(sources_[i].value) : 0;
    return module_.constant(node_->type, lanes);
  }

  // Lanes of at most two vectors, where all the constants count as one.
  bool shuffle() {
    std::array<Node*, 2> vectors{};
    std::array<Source, max_lanes> lanes{};
    for (uint32_t i = 0; i < count_; ++i) {
      lanes[i] = sources_[i].value->op == Op::Constant ? Source{&constants_, i} : as_lane(sources_[i]);
      if (lanes[i].is_undefined()) continue;
      if (lanes[i].value != &constants_ && lanes[i].is_scalar()) return false;
      Node*& slot = vectors[vectors[0] == nullptr || vectors[0] == lanes[i].value ? 0 : 1];
      if (slot != nullptr && slot != lanes[i].value) return false;
      slot = lanes[i].value;
    }
    if (vectors[0] == nullptr) return false;
    const bool has_constants = vectors[0] == &constants_ || vectors[1] == &constants_;
    // `vec4(v, 1)` needs no constant vector.
    if (has_constants && construct(Lists::whole_vectors)) return true;
    const auto real = [&](Node* vector) { return vector == &constants_ ? constant_lanes() : vector; };
    op_ = Op::VectorShuffle;
    operands_ = {real(vectors[0]), real(vectors[vectors[1] != nullptr ? 1 : 0])};
    const uint32_t first_count = operands_[0]->type->shape.lanes;
    bool is_identity = operands_[0]->type == node_->type;
    for (uint32_t i = 0; i < count_; ++i) {
      const uint32_t lane =
          lanes[i].is_undefined() ? i % first_count : lanes[i].lane + (lanes[i].value == vectors[0] ? 0 : first_count);
      operands_.push_back(module_.literal(lane));
      is_identity &= lane == i;
    }
    if (is_identity) op_ = Op::CopyObject, operands_.resize(1);
    return true;
  }

  enum class Lists : uint8_t { anything, whole_vectors };

  // Scalars that exist, and whole vectors.
  bool construct(Lists lists = Lists::anything) {
    op_ = Op::CompositeConstruct;
    operands_.clear();
    for (uint32_t i = 0; i < count_;) {
      const Source first = as_lane(sources_[i]);
      const uint32_t size = first.value->type->shape.lanes;
      bool is_whole = !first.is_scalar() && i + size <= count_ && size < count_;
      for (uint32_t j = 0; is_whole && j < size; ++j) is_whole = as_lane(sources_[i + j]) == Source{first.value, j};
      if (is_whole) {
        operands_.push_back(first.value);
        i += size;
      } else if (sources_[i].is_undefined() && lists == Lists::anything) {
        operands_.push_back(module_.undefined(scalar_type(node_->type)));
        ++i;
      } else if (sources_[i].is_scalar() && (lists == Lists::anything || sources_[i].value->op == Op::Constant)) {
        operands_.push_back(sources_[i++].value);
      } else {
        return false;
      }
    }
    return true;
  }

  Node* remake() {
    if (op_ == node_->op && std::ranges::equal(operands_, *node_)) return nullptr;
    if (op_ == Op::CopyObject) return operands_[0];
    return rewriter_.make(op_, node_->type, operands_, node_->flags);
  }

  Rewriter& rewriter_;
  Module& module_;
  Node* node_;
  uint32_t count_;
  std::array<Source, max_lanes> sources_{};
  Node constants_;  // stands for the vector of constant lanes
  Op op_{};
  Path operands_;
};

// Moves an extraction to an earlier composite, or a part of it. Says whether it could.
bool extract_earlier(Module& module, Node*& composite, Path& indices) {
  const auto index = static_cast<uint32_t>(bits_of(indices[0]));
  if (composite->op == Op::CompositeExtract) {
    indices.insert(indices.begin(), composite->begin() + 1, composite->end());
    composite = operand(composite, 0);
  } else if (is_replication(composite)) {
    composite = operand(composite, 0);
    indices.erase(indices.begin());
  } else if (is_plain_vector(composite->type)) {
    const std::optional<Source> source = step_back(module, {composite, index});
    if (!source) return false;
    composite = source->value;
    indices.assign(source->is_scalar() ? 0 : 1, module.literal(source->lane));
  } else if (is_list(composite)) {
    composite = operand(composite, index);
    indices.erase(indices.begin());
  } else if (composite->op == Op::CompositeInsert) {
    const Nodes inserted = composite->from(2);
    const auto [left, wanted] = std::ranges::mismatch(inserted, indices);
    if (left == inserted.end()) {
      indices.erase(indices.begin(), wanted);
    } else if (wanted == indices.end()) {
      return false;
    }
    composite = operand(composite, left == inserted.end() ? 0 : 1);
  } else if (composite->op == Op::CopyLogical &&
             type_at(operand(composite, 0)->type, indices) == type_at(composite->type, indices)) {
    composite = operand(composite, 0);
  } else {
    return false;
  }
  return true;
}

Node* simplify_extract(Rewriter& rewriter, Node* node) {
  Module& module = rewriter.module;
  Node* composite = (*node)[0];
  Path indices(node->begin() + 1, node->end());
  for (uint32_t budget = max_steps; !indices.empty() && budget > 0; --budget) {
    if (composite->op == Op::Undef) return module.undefined(node->type);
    if (composite->op == Op::ConstantNull) return module.null(node->type);
    // Lanes of one extracted vector are better left to share it.
    if (composite->op == Op::CompositeExtract && is_plain_vector(composite->type) && !rewriter.has_one_use(composite))
      break;
    if (!extract_earlier(module, composite, indices)) break;
  }
  if (indices.empty()) return composite->type == node->type ? composite : nullptr;
  if (composite == (*node)[0] || type_at(composite->type, indices) != node->type) return nullptr;
  indices.insert(indices.begin(), composite);
  return rewriter.make(Op::CompositeExtract, node->type, indices, node->flags);
}

// The composite whose members, in order, the list is.
Node* reassembled(Rewriter& rewriter, const Node* list) {
  const Node* first = (*list)[0];
  if (first->op != Op::CompositeExtract || first->size < 2) return nullptr;
  const Nodes prefix = first->from(0).first(first->size - 1);
  for (uint32_t i = 0; i < list->size; ++i) {
    Node* member = (*list)[i];
    if (member->op != Op::CompositeExtract || member->size != first->size || literal_of(member, member->size - 1) != i)
      return nullptr;
    resolve_operands(member);
    if (!std::ranges::equal(prefix, member->from(0).first(prefix.size()))) return nullptr;
  }
  if (type_at(prefix[0]->type, prefix.subspan(1)) != list->type) return nullptr;
  return prefix.size() == 1 ? prefix[0] : rewriter.make(Op::CompositeExtract, list->type, prefix, list->flags);
}

Node* simplify_list(Rewriter& rewriter, Node* node) {
  // A vector of one component may stand for a scalar in a list, but not in a constant.
  const auto is_vector = [](const Node* value) { return value->type->op == Op::TypeVector; };
  if (!is_list(node) || (is_vector(node) && std::ranges::any_of(*node, is_vector))) return nullptr;
  if (std::ranges::all_of(*node, [](const Node* member) { return member->op == Op::Undef; }))
    return rewriter.module.undefined(node->type);
  if (std::ranges::all_of(*node, is_constant))
    return rewriter.module.global(Op::ConstantComposite, node->type, node->from(0));
  return reassembled(rewriter, node);
}

// Insertions into a list, or ones that leave nothing of what they started from, are a list.
Node* simplify_insert(Rewriter& rewriter, Node* node) {
  const uint64_t count = element_count(node->type);
  if (node->size == 2) return (*node)[0];
  if (node->size != 3 || count == 0 || count > max_rebuilt_members || node->type->op == Op::TypeVector) return nullptr;
  Path members(count);
  uint64_t missing = count;
  const Node* base = node;
  for (uint32_t budget = max_steps; base->op == Op::CompositeInsert && base->size == 3 && budget > 0;
       --budget, base = operand(base, 1)) {
    Node*& member = members[literal_of(base, 2)];
    if (member == nullptr) member = operand(base, 0), --missing;
  }
  if (missing > 0 && !is_list(base) && base->op != Op::Undef) return nullptr;
  for (uint32_t i = 0; i < count; ++i) {
    if (members[i] == nullptr)
      members[i] = is_list(base) ? operand(base, i) : rewriter.module.undefined(element_type(node->type, i));
  }
  return rewriter.make(Op::CompositeConstruct, node->type, members, node->flags);
}

// A constant index that is in range needs no dynamic instruction.
Node* simplify_dynamic(Rewriter& rewriter, Node* node) {
  const Node& n = *node;
  const Node* index = n[n.size - 1];
  if (!selects(index, n[0]->type)) return nullptr;
  Node* lane = rewriter.module.literal(static_cast<uint32_t>(bits_of(index)));
  if (n.op == Op::VectorExtractDynamic) return rewriter.make(Op::CompositeExtract, n.type, {n[0], lane}, n.flags);
  return rewriter.make(Op::CompositeInsert, n.type, {n[1], n[0], lane}, n.flags);
}

Node* simplify_logical_copy(Rewriter& rewriter, Node* node) {
  Node* source = (*node)[0];
  if (source->op == Op::CopyLogical && match_logically(operand(source, 0)->type, node->type))
    return operand(source, 0)->type == node->type ? operand(source, 0)
                                                  : rewriter.make(node->op, node->type, {operand(source, 0)});
  if (source->op == Op::Undef) return rewriter.module.undefined(node->type);
  if (source->op == Op::ConstantNull) return rewriter.module.null(node->type);
  if (!is_list(source) || source->size != element_count(node->type)) return nullptr;
  resolve_operands(source);
  for (uint32_t i = 0; i < source->size; ++i) {
    if ((*source)[i]->type != element_type(node->type, i)) return nullptr;
  }
  return rewriter.make(Op::CompositeConstruct, node->type, source->from(0));
}

}  // namespace

Node* simplify_composite(Rewriter& rewriter, Node* node) {
  switch (node->op) {
    case Op::CompositeExtract: return simplify_extract(rewriter, node);
    case Op::VectorExtractDynamic:
    case Op::VectorInsertDynamic: return simplify_dynamic(rewriter, node);
    case Op::CopyLogical: return simplify_logical_copy(rewriter, node);
    case Op::CompositeConstructReplicateEXT: {
      const bool folds = is_replication(node) && is_plain_vector(node->type) && (*node)[0]->op == Op::Constant;
      return folds ? rewriter.module.constant(node->type, bits_of((*node)[0])) : nullptr;
    }
    case Op::CompositeConstruct:
    case Op::CompositeInsert:
    case Op::VectorShuffle:
      if (is_plain_vector(node->type)) {
        if (!step_back(rewriter.module, {node, node->type->shape.lanes - 1U})) return nullptr;
        Node* whole = is_list(node) && (*node)[0]->size > 2 ? reassembled(rewriter, node) : nullptr;
        return whole != nullptr ? whole : VectorBuilder(rewriter, node).build();
      }
      return node->op == Op::CompositeInsert ? simplify_insert(rewriter, node) : simplify_list(rewriter, node);
    default: return nullptr;
  }
}

}  // namespace hone

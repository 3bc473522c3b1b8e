// Indexes the source in place of a local copy.
//
// A dynamic index into a local array needs the array to be memory, and not just a value that is known.
// But if that value was loaded, whole or element by element, and its source has not changed since, then
// the source is such memory. And if the value is constant, a table that is filled once will do.
#include "ir/builder.h"
#include "ir/typing.h"
#include "passes/forward.h"

namespace hone {
namespace {

constexpr uint64_t max_compared_elements = 256;
constexpr uint32_t max_steps = 8;

using Path = std::vector<Node*>;

}  // namespace

// A value as the contents of `path` from its first element, which is a pointer, at the time of `load`.
struct Forwarder::Origin {
  const Node* load = nullptr;
  Path path;

  static std::optional<Origin> of(Module& module, const Node* value) {
    Origin origin;
    for (uint32_t budget = max_steps; value->op != Op::Load; value = operand(value, 0), --budget) {
      if (budget == 0 || (value->op != Op::CompositeExtract && value->op != Op::CopyLogical)) return std::nullopt;
      for (uint32_t i = value->size; i-- > 1;)
        origin.path.insert(origin.path.begin(), module.index(literal_of(value, i)));
    }
    Node* pointer = operand(value, 0);
    if (pointer->type->op != Op::TypePointer) return std::nullopt;
    if (is_access_chain(pointer->op)) {
      resolve_operands(pointer);
      origin.path.insert(origin.path.begin(), pointer->begin(), pointer->end());
    } else {
      origin.path.insert(origin.path.begin(), pointer);
    }
    origin.load = value;
    return origin;
  }

  bool chooses_new_descriptor(const Module& module) const {
    if (!is_array(pointee(path[0]->type)) || module.find_decoration(path[0], Decoration::Binding) == nullptr)
      return false;
    const Node* pointer = operand(load, 0);
    return !is_constant(path[1]) && (pointer->size < 2 || !is_access_chain(pointer->op) || (*pointer)[1] != path[1]);
  }

  // The index that a step of a place stands for.
  static Node* index_of(Rewriter& rewriter, const Place* step) {
    const auto offset = static_cast<uint64_t>(step->offset);
    if (step->base == nullptr) return rewriter.module.index(offset);
    return rewriter.make(Op::IAdd, step->base->type,
                         {resolve(step->base), rewriter.module.constant(step->base->type, offset)});
  }

  void append(Rewriter& rewriter, const Place* outer, const Place* inner) {
    const auto at = static_cast<ptrdiff_t>(path.size());
    for (; inner != outer; inner = inner->parent) path.insert(path.begin() + at, index_of(rewriter, inner));
  }
};

Node* Forwarder::table_of(Node* constant) {
  Node*& table = tables_[constant];
  if (table == nullptr) {
    table = Builder(context_.module, function_->next).variable(constant->type);
    context_.module.append_operands(table, {constant});
    rewriter_.has_edited = true;
  }
  return table;
}

Node* Forwarder::load_from(Node* load, const Origin& origin) {
  Module& module = context_.module;
  const Type* type = type_at(pointee(origin.path[0]->type), std::span(origin.path).subspan(1));
  const StorageClass storage = storage_of(origin.path[0]);
  if (type != load->type || type->opaque || (storage == StorageClass::PhysicalStorageBuffer && !is_plain(type)))
    return nullptr;

  // Vulkan wants an index into push constants or descriptors to be uniform, which a local array's need not be.
  if (storage == StorageClass::PushConstant || origin.chooses_new_descriptor(module)) return nullptr;

  const uint16_t flags =
      origin.load != nullptr ? (origin.load->flags | operand(origin.load, 0)->flags) & Flag::non_uniform : 0;
  Node* pointer = rewriter_.make(Op::AccessChain, module.pointer_type(storage, load->type), origin.path, flags);
  Node* moved = module.make(Op::Load, load->type, {pointer});
  moved->flags = (load->flags & (Flag::relaxed | Flag::non_uniform)) | flags;
  if (origin.load != nullptr) {
    module.append_operands(moved, operands_for_part(module, origin.load, type));
    const Access source = context_.effects.access(moved);
    if (source.observation != Observation::plain ||
        context_.effects.access(origin.load).observation != Observation::plain)
      return nullptr;
    if (source.place->is_descriptor || history.since(source.place, origin.load->mark) != nullptr) return nullptr;
    // After a release, another invocation may overwrite what this one has copied.
    const Root* root = source.place->root;
    if (!root->is_own() && !root->never_changes() && last_release_ > origin.load->mark) return nullptr;
  }
  rewriter_.insert(moved);
  is_redirecting_ = true;
  Node* value = this->load(moved);
  is_redirecting_ = false;
  if (value != nullptr) replace(moved, value);
  return resolve(moved);
}

// `element` is the one dynamic step on the way to the loaded place.
Node* Forwarder::load_from_elements(Node* load, const Access& access, Place* element) {
  Module& module = context_.module;
  const uint64_t count = element_count(element->parent->type);
  if (count < 2 || count > max_compared_elements || element->parent->type->op != Op::TypeArray) return nullptr;
  const auto place_in = [&](uint64_t index) {
    Place* place = places_.element(element->parent, index);
    for (uint32_t depth = element->depth + 1; depth <= access.place->depth; ++depth) {
      place = places_.step(place, nullptr, ancestor_at(access.place, depth)->offset);
    }
    return place;
  };
  std::vector<Node*> values;
  for (uint64_t i = count; i-- > 0;) {
    const Node* value = values.emplace_back(known(place_in(i), access, load));
    if (value == nullptr || !(is_constant(value) ? is_constant(values[0]) : Origin::of(module, value).has_value()))
      return nullptr;
  }
  std::ranges::reverse(values);
  if (std::ranges::all_of(values, is_constant)) {
    if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0];
    Type* array = module.type(Op::TypeArray, {load->type, (*element->parent->type)[1]});
    Origin table{nullptr, {table_of(module.global(Op::ConstantComposite, array, values))}};
    table.append(rewriter_, element->parent, element);
    return load_from(load, table);
  }

  // The sources must differ in one index, which is the element's own.
  std::optional<Origin> origin = Origin::of(module, values[0]);
  const std::optional<Origin> second = Origin::of(module, values[1]);
  if (!origin || !second) return nullptr;
  const auto is_same = [](const Node* a, const Node* b) {
    return a == b || (a->op == Op::Constant && b->op == Op::Constant && bits_of(a) == bits_of(b));
  };
  const auto varying =
      static_cast<size_t>(std::ranges::mismatch(origin->path, second->path, is_same).in1 - origin->path.begin());
  if (varying == 0 || varying >= origin->path.size()) return nullptr;
  for (uint64_t i = 0; i < count; ++i) {
    const std::optional<Origin> other = Origin::of(module, values[i]);
    origin->path[varying] = module.index(i);
    if (!other || !std::ranges::equal(origin->path, other->path, is_same)) return nullptr;
    if (context_.effects.access(other->load).observation != Observation::plain) return nullptr;
    if (other->load->mark < origin->load->mark) origin->load = other->load;
  }
  origin->path[varying] = Origin::index_of(rewriter_, element);
  return load_from(load, *origin);
}

Node* Forwarder::load_from_source(Node* load, const Access& access) {
  Place* place = access.place;
  if (is_redirecting_ || !place->root->is_own()) return nullptr;
  Place* dynamic = nullptr;
  uint32_t dynamic_steps = 0;
  for (Place* step = place; step->parent != nullptr; step = step->parent) {
    if (step->base != nullptr) dynamic = step, ++dynamic_steps;
  }
  if (dynamic == nullptr) return nullptr;

  Node* value = nullptr;
  if (const Place* holder = holder_of(place, access, load); holder != nullptr && holder->depth < dynamic->depth) {
    Node* whole = resolve(holder->fact.node);
    if (whole->op == Op::ConstantNull) return context_.module.null(load->type);
    std::optional<Origin> origin =
        is_constant(whole) ? Origin{nullptr, {table_of(whole)}} : Origin::of(context_.module, whole);
    if (origin) {
      origin->append(rewriter_, holder, place);
      value = load_from(load, *origin);
      if (value == nullptr && origin->load != nullptr) return nullptr;  // its elements come from there too
    }
  }
  if (value == nullptr && dynamic_steps == 1) value = load_from_elements(load, access, dynamic);
  if (value != nullptr) context_.remarks.removed(load, place, "is removed: it reads what the copy was made from");
  return value;
}

}  // namespace hone

// From pointers to places, and the comparison of two.
#include "analysis/places.h"

#include <boost/container/small_vector.hpp>

#include "ir/typing.h"

namespace hone {
namespace {

// A pointer that is further than this from its source is taken to point anywhere in its class.
constexpr uint32_t max_derivations = 64;

// The pointer that this one is computed from, within the same memory object.
Node* source_of(const Node* pointer) {
  Node* source = nullptr;
  switch (pointer->op) {
    case Op::AccessChain:
    case Op::InBoundsAccessChain:
    case Op::PtrAccessChain:
    case Op::InBoundsPtrAccessChain:
    case Op::RawAccessChainNV:
    case Op::CopyObject:
    case Op::Bitcast: source = operand(pointer, 0); break;
    case Op::UntypedAccessChainKHR:
    case Op::UntypedInBoundsAccessChainKHR:
    case Op::UntypedPtrAccessChainKHR:
    case Op::UntypedInBoundsPtrAccessChainKHR: source = operand(pointer, 1); break;
    default: return nullptr;
  }
  // Some passes go by a pointer's class alone, so its place must agree with that.
  return is_pointer(source->type) && is_pointer(pointer->type) && storage_of(source) == storage_of(pointer) ? source
                                                                                                            : nullptr;
}

struct Sum {
  Node* base;
  int64_t offset;
};

// An integer as a value plus a constant, modulo its width.
Sum as_sum(Node* value) {
  const uint32_t width = value->type->shape.width;
  uint64_t offset = 0;
  for (int budget = 4; budget > 0; --budget) {
    if (value->op == Op::Constant) return {nullptr, sign_extend(offset + bits_of(value), width)};
    if (value->op == Op::IAdd && operand(value, 1)->op == Op::Constant) {
      offset += bits_of(operand(value, 1));
    } else if (value->op != Op::Bitcast || operand(value, 0)->type->shape != value->type->shape) {
      break;
    }
    value = operand(value, 0);
  }
  return {value, sign_extend(offset, width)};
}

Observation strongest_within(const Module& module, const Type* type, uint32_t& budget) {
  if (type == nullptr || !type->observed) return Observation::plain;
  if (budget == 0) return Observation::is_volatile;
  --budget;
  if (type->op != Op::TypeStruct) return strongest_within(module, element_type(type, 0), budget);
  for (const Node* note : module.notes(type)) {
    if (note->op == Op::MemberDecorate && Decoration{literal_of(note, 1)} == Decoration::Volatile)
      return Observation::is_volatile;
  }
  Observation strongest = Observation::coherent;
  for (Node* member : *type) strongest = std::max(strongest, strongest_within(module, as_type(member), budget));
  return strongest;
}

Observation observation_of_member(const Module& module, const Type* whole, int64_t index) {
  if (whole == nullptr || whole->op != Op::TypeStruct || !whole->observed) return Observation::plain;
  const auto member = static_cast<uint32_t>(index);
  if (module.find_decoration(whole, member, Decoration::Volatile) != nullptr) return Observation::is_volatile;
  return module.find_decoration(whole, member, Decoration::Coherent) != nullptr ? Observation::coherent
                                                                                : Observation::plain;
}

struct Bytes {
  int64_t begin;
  int64_t end;
  bool is_exact;  // the place starts at `begin`, and is not just somewhere in the range
  // Of the matrices in the member that the place is in.
  int64_t matrix_stride = 0;
  bool is_row_major = false;
};

constexpr int64_t far = int64_t{1} << 60;
constexpr int64_t max_measured_index = INT32_MAX / 16;

int64_t array_stride(const Module& module, const Type* array) {
  return module.decoration_value(array, Decoration::ArrayStride).value_or(0);
}

// The bytes from one element of `whole` to the next; 0 if the layout does not say.
int64_t stride_in(const Module& module, const Place* whole, const Bytes& bytes) {
  const Type* type = whole->type;
  if (type->op == Op::TypeMatrix)
    return bytes.is_row_major ? element_type(type, 0)->shape.width / 8 : bytes.matrix_stride;
  if (type->op != Op::TypeVector) return array_stride(module, type);
  const bool is_column = whole->parent != nullptr && whole->parent->type->op == Op::TypeMatrix;
  return is_column && bytes.is_row_major ? bytes.matrix_stride : type->shape.width / 8;
}

Bytes bytes_of(const Module& module, const Place* place) {
  Bytes bytes{place->offset, far, true};
  bool is_scattered = false;
  if (place->parent != nullptr) {
    bytes = bytes_of(module, place->parent);
    const Type* whole = place->parent->type;
    const auto inexact = Bytes{bytes.begin, bytes.end, false};
    if (!bytes.is_exact || bytes.begin > far / 2) return inexact;
    if (whole->op == Op::TypeStruct) {
      const auto member = static_cast<uint32_t>(place->offset);
      const std::optional<uint32_t> offset = module.decoration_value(whole, member, Decoration::Offset);
      if (!offset) return inexact;
      bytes.begin += *offset;
      bytes.matrix_stride = module.decoration_value(whole, member, Decoration::MatrixStride).value_or(0);
      bytes.is_row_major = module.find_decoration(whole, member, Decoration::RowMajor) != nullptr;
    } else {
      const int64_t stride = stride_in(module, place->parent, bytes);
      if (stride == 0 || place->base != nullptr || place->offset < 0 || place->offset > max_measured_index)
        return inexact;
      bytes.begin += stride * place->offset;
      if (is_array(whole)) bytes.end = bytes.begin + stride;
      is_scattered = whole->op == Op::TypeMatrix && bytes.is_row_major;
    }
  }
  const Type* type = place->type;
  const auto count = static_cast<int64_t>(std::min<uint64_t>(element_count(type), max_measured_index));
  if (is_plain(type) && !is_scattered) bytes.end = bytes.begin + type->shape.lanes * type->shape.width / 8;
  if (type->op == Op::TypeArray && count > 0 && count < max_measured_index && array_stride(module, type) != 0) {
    bytes.end = bytes.begin + count * array_stride(module, type);
  }
  return bytes;
}

// Where an address is, as bytes past a value.
Sum origin_of_address(Node* pointer) {
  const auto strip_casts = [](Node* value) {
    for (int budget = 4; budget > 0; --budget) {
      const bool is_cast = value->op == Op::Bitcast || value->op == Op::ConvertPtrToU || value->op == Op::ConvertUToPtr;
      if (!is_cast) break;
      Node* source = operand(value, 0);
      const auto is_whole = [](const Type* type) {
        return is_pointer(type) || type->shape.width * type->shape.lanes == 64;
      };
      if (!is_whole(source->type) || !is_whole(value->type)) break;
      value = source;
    }
    return value;
  };
  pointer = strip_casts(pointer);
  if (!is_scalar(pointer->type, ScalarKind::integer)) return {pointer, 0};
  const Sum sum = as_sum(pointer);
  if (sum.base == nullptr || sum.offset > INT32_MAX || sum.offset < INT32_MIN) return {pointer, 0};
  return {strip_casts(sum.base), sum.offset};
}

}  // namespace

Place* Places::make_place(const Place& place) {
  Place* made = new (module_.allocate<Place>(1).data()) Place(place);
  uint32_t budget = 32;
  made->observation = std::max(place.inherited, strongest_within(module_, place.type, budget));
  return made;
}

Root* Places::root_at(Node* source) {
  const StorageClass storage = storage_of(source);
  if (storage == StorageClass::PhysicalStorageBuffer) return roots().addresses;
  if (storage == StorageClass::UniformConstant) return roots().descriptors;
  if (is_variable(source->op)) return root_of(source);
  if (storage == StorageClass::Function && source->op == Op::Parameter && source->has(Flag::argument))
    return roots().arguments;
  return all_of(pool_of(storage))->root;
}

Place* Places::view(Node* pointer, Type* type) {
  const Key key{type, pointer, -1};
  if (const auto found = places_.find(key); found != places_.end() && type != nullptr) return found->second;
  // The path to a computed pointer is lost, so any decoration that it may have passed counts.
  Observation inherited = Observation::plain;
  Node* source = pointer;
  for (uint32_t budget = max_derivations; budget > 0 && source_of(source) != nullptr; --budget) {
    source = source_of(source);
    if (may_be_observed(module_, source)) inherited = Observation::is_volatile;
  }
  Root* root = root_at(source);
  if (root->is_wild || type == nullptr) return root->whole;
  if (root != roots().descriptors)
    inherited = std::max({inherited, root->whole->inherited, declared_observation(module_, source)});

  Place* place = places_[key] = make_place({.root = root, .base = pointer, .type = type, .inherited = inherited});
  if (root == roots().addresses) {
    const Sum origin = origin_of_address(pointer);
    place->origin = origin.base;
    place->offset = origin.offset;
  } else if (is_variable(pointer->op) && data_type(pointer) == resource_type(pointer)) {
    place->origin = root->variable;
  }
  return place;
}

Place* Places::step(Place* parent, Node* base, int64_t offset) {
  if (parent->is_whole()) return parent;
  Place*& place = places_[Key{parent, base, offset}];
  if (place != nullptr) return place;
  const Type* whole = parent->type;
  Type* type = whole != nullptr ? element_type(whole, static_cast<uint64_t>(offset)) : nullptr;
  if (whole != nullptr && (type == nullptr || (whole->op == Op::TypeStruct && base != nullptr)))
    return place = parent->root->whole;
  const Observation inherited = std::max(parent->inherited, observation_of_member(module_, whole, offset));
  place = make_place({parent->root, parent, base, offset, type, nullptr, parent->depth + 1, inherited});
  parent->has_children = true;
  place->is_descriptor = parent->root->pool == Pool::device && whole != nullptr && is_array(whole) &&
                         (parent->is_descriptor || (parent->depth == 0 && is_variable(parent->base->op)));
  return place;
}

Place* Places::index(Place* parent, Node* value) {
  if (value->type == nullptr || !is_scalar(value->type, ScalarKind::integer)) return parent->root->whole;
  const Sum sum = as_sum(value);
  return step(parent, sum.base, sum.offset);
}

Place* Places::of(Node* pointer, Type* accessed) {
  pointer = resolve(pointer);
  if (!is_pointer(pointer->type)) return all_of(Pool::other);
  if (pointer->op == Op::ImageTexelPointer) return image_behind(operand(pointer, 0))->root->whole;
  boost::container::small_vector<const Node*, 4> chains;
  Node* base = pointer;
  for (; (is_access_chain(base->op) || base->op == Op::CopyObject) && chains.size() < max_derivations;
       base = operand(base, 0)) {
    chains.push_back(base);
  }
  Place* place = nullptr;
  if (is_untyped_chain(base->op) && is_type((*base)[0]) && source_of(base) != nullptr) {
    place = view(source_of(base), as_type((*base)[0]));
    for (Node* value : base->from(2)) place = index(place, resolve(value));
    if (place->type != accessed) place = view(pointer, accessed);
  } else if (base->op == Op::PtrAccessChain || base->op == Op::InBoundsPtrAccessChain) {
    // The elements around a pointer are an array of their own, which starts nowhere in particular.
    Node* start = operand(base, 0);
    place = view(start, module_.type(Op::TypeRuntimeArray, {pointee(start->type)}));
    place->origin = nullptr;
    for (Node* value : base->from(1)) place = index(place, resolve(value));
  } else {
    place = view(base, pointee(base->type) != nullptr ? pointee(base->type) : accessed);
  }
  for (size_t i = chains.size(); i-- > 0;) {
    for (Node* value : chains[i]->from(1)) place = index(place, resolve(value));
  }
  return place;
}

// The texels of the image that a pointer to a handle leads to. They have no type.
Place* Places::image_behind(Node* pointer) {
  const bool is_element = is_access_chain(pointer->op) && pointer->size == 2;
  Node* variable = is_element ? operand(pointer, 0) : pointer;
  if (variable->op != Op::Variable || storage_of(variable) != StorageClass::UniformConstant)
    return all_of(Pool::device);
  Place*& image = places_[Key{nullptr, variable, -1}];
  if (image == nullptr) {
    image =
        make_place({.root = root_of(variable), .base = variable, .inherited = declared_observation(module_, variable)});
  }
  if (!is_element) return image;
  Place* element = index(image, operand(pointer, 1));
  element->is_descriptor = element->depth > 0;
  return element;
}

Place* Places::all_texels(Node* image) {
  image = resolve(image);
  return image->op == Op::Load ? image_behind(operand(image, 0)) : all_of(Pool::device);
}

Place* Places::texel(Node* image, Node* coordinate, Node* sample) {
  Place* place = all_texels(image);
  if (image->type->op != Op::TypeImage) return place;
  uint32_t count = is_arrayed(image->type) ? 1 : 0;  // the layer
  switch (dim_of(image->type)) {
    case Dim::_1D:
    case Dim::Buffer: count += 1; break;
    case Dim::_2D:
    case Dim::Rect: count += 2; break;
    case Dim::_3D:
    case Dim::Cube: count = 3; break;
    default: return place;
  }
  const bool is_listed = is_list(coordinate) && coordinate->size >= count;
  for (uint32_t i = 0; i < count; ++i) {
    place = is_listed                           ? index(place, operand(coordinate, i))
            : coordinate->type->shape.lanes > 1 ? step(place, coordinate, 0)
                                                : index(place, coordinate);
  }
  return sample != nullptr ? index(place, sample) : place;
}

bool Places::may_overlap(const Place* a, const Place* b, Indices indices) const {
  const Root *first = a->root, *second = b->root;
  if (first != second) {
    return first->pool == second->pool &&
           (first->is_wild || second->is_wild || (first->is_shared && second->is_shared));
  }
  const uint32_t depth = std::min(a->depth, b->depth);
  const Place *x = ancestor_at(a, depth), *y = ancestor_at(b, depth);
  bool differ = false;
  for (; x->parent != nullptr; x = x->parent, y = y->parent) {
    const bool is_comparable = x->base == y->base && (x->base == nullptr || indices == Indices::comparable);
    if (x->is_descriptor && !(is_comparable && x->offset == y->offset)) return true;
    differ |= is_comparable && x->offset != y->offset;
  }
  const auto is_fixed = [&](const Node* base) {
    return indices == Indices::comparable || (base != nullptr && is_variable(base->op));
  };
  if (x == y) return !differ || !is_fixed(x->base);
  if (x->origin == nullptr || x->origin != y->origin || !is_fixed(x->origin)) return true;
  const auto left = extent_of(a), right = extent_of(b);
  return left.first < right.second && right.first < left.second;
}

// In bytes from its origin. Finding it searches the decorations of each struct on the way.
std::pair<int64_t, int64_t> Places::extent_of(const Place* place) const {
  const auto [found, is_new] = extents_.try_emplace(place);
  if (is_new) {
    const Bytes bytes = bytes_of(module_, place);
    found->second = {bytes.begin, bytes.end};
  }
  return found->second;
}

}  // namespace hone

#include "ir/module.h"

#include "ir/error.h"
#include "ir/limits.h"

namespace hone {
namespace {

// What the IR takes for each word of a typical module.
constexpr size_t arena_bytes_per_word = 24;

bool has_arithmetic(const Module& module, const Type* scalar) {
  const uint32_t width = literal_of(scalar, 0);
  if (width >= 32 || (scalar->op == Op::TypeFloat && scalar->size > 1)) return true;
  // The dot products' capabilities declare the arithmetic ones by implication.
  if (scalar->op == Op::TypeFloat)
    return module.has(Capability::Float16) || module.has(Capability::DotProductFloat16AccFloat16VALVE) ||
           module.has(Capability::DotProductFloat16AccFloat32VALVE);
  return width == 8 ? module.has(Capability::Int8) || module.has(Capability::DotProductInput4x8Bit)
                    : module.has(Capability::Int16);
}

bool is_variable_pointer(const Module& module, const Type* type) {
  if (!is_pointer(type)) return false;
  const bool is_in_buffer = storage_class(type) == StorageClass::StorageBuffer;
  return (is_in_buffer && module.has(Capability::VariablePointersStorageBuffer)) ||
         ((is_in_buffer || storage_class(type) == StorageClass::Workgroup) && module.has(Capability::VariablePointers));
}

Shape shape_of(const Type* type) {
  switch (type->op) {
    case Op::TypeBool: return {ScalarKind::boolean, 1, 1};
    case Op::TypeInt: return {ScalarKind::integer, static_cast<uint8_t>(literal_of(type, 0)), 1};
    case Op::TypeFloat:
      return {type->size == 1 ? ScalarKind::floating : ScalarKind::none, static_cast<uint8_t>(literal_of(type, 0)), 1};
    case Op::TypeVector: {
      const Shape scalar = as_type((*type)[0])->shape;
      if (literal_of(type, 1) == 1 || literal_of(type, 1) > max_lanes) return {};
      return {scalar.kind, scalar.width, static_cast<uint8_t>(literal_of(type, 1))};
    }
    default: return {};
  }
}

}  // namespace

Module::Module(size_t input_words)
    : heap_(limits::memory + limits::memory_factor * sizeof(uint32_t) * input_words),
      arena_(input_words * arena_bytes_per_word + 4096, &heap_),
      interned_(256) {}

bool Module::has(ExecutionModel model) const { return std::ranges::contains(entry_points, model, model_of); }

bool Module::has(ExecutionMode mode) const {
  return std::ranges::any_of(modes, [&](const Node* node) { return ExecutionMode{literal_of(node, 1)} == mode; });
}

Node* Module::make_jump(Label* target, Operands arguments) {
  Jump* jump = make<Jump>(Op::Jump, nullptr, arguments);
  jump->target = target;
  return jump;
}

Label* Module::make_construct(Op op, Operands operands) {
  Label* head = op == Op::Function ? make_global<Function>(op, nullptr) : make<Label>(op, nullptr, operands);
  Label* end = make<Label>(Op::End, nullptr);
  head->head = end->head = head;
  head->following = head->last = end->last = end;
  return head;
}

Label* Module::make_arm(Op op, Label* after, Operands operands) {
  Label* arm = make<Label>(op, nullptr, operands);
  arm->head = after->head;
  arm->last = after->last;
  arm->following = after->following;
  after->following = arm;
  return arm;
}

Node* Module::make_parameter(Type* type, uint16_t flags) {
  Node* parameter = make(Op::Parameter, type);
  parameter->flags = flags & (Flag::relaxed | Flag::non_uniform);
  return parameter;
}

Node* Module::make_words(std::span<const uint32_t> words) {
  Words* node = make_global<Words>(Op::Words, nullptr);
  node->words = words;
  return node;
}

Type* Module::make_type(Op op, Operands operands) {
  Type* type = make_global<Type>(op, nullptr, operands);
  type->shape = shape_of(type);
  if (op == Op::TypeInt || op == Op::TypeFloat) {
    type->storage_only = !has_arithmetic(*this, type);
    has_storage_only_types_ |= type->storage_only;
  } else if (op == Op::TypeStruct || element_type(type, 0) != nullptr) {
    for (Node* part : operands.first(op == Op::TypeStruct ? operands.size() : 1)) {
      if (as_type(part)->depth == limits::type_nesting) {
        fail(Fault::limit_exceeded, "types nest deeper than {}", limits::type_nesting);
      }
      type->depth = std::max<uint8_t>(type->depth, as_type(part)->depth + 1);
      type->storage_only |= as_type(part)->storage_only;
      type->opaque |= as_type(part)->opaque;
      type->observed |= as_type(part)->observed;
      type->has_variable_pointer |= as_type(part)->has_variable_pointer;
    }
  } else {
    type->opaque = op != Op::TypeBool && !is_address(type);
    type->has_variable_pointer = is_variable_pointer(*this, type);
  }
  return type;
}

Node* Module::copy(const Node* node) {
  Node* twin = make(node->op, node->type, node->from(0));
  twin->flags = node->flags;
  twin->clear(Flag::known);
  twin->location = node->location;
  twin->notes = node->notes;
  return twin;
}

std::span<Node*> Module::join(Operands first, Operands second) {
  const std::span<Node*> joined = allocate<Node*>(first.size() + second.size());
  std::ranges::copy(second, std::ranges::copy(first, joined.begin()).out);
  return joined;
}

void Module::set_operands(Node* node, Operands operands) {
  node->operands = join(operands).data();
  node->size = static_cast<uint32_t>(operands.size());
}

void Module::append_operands(Node* node, Operands operands) {
  node->operands = join(node->from(0), operands).data();
  node->size += static_cast<uint32_t>(operands.size());
}

Node* Module::scalar(Op op, Type* type, uint64_t bits) {
  if (const auto found = interned_.find(NodeKey{op, type, {}, bits}); found != interned_.end()) return *found;
  Scalar* node = make_global<Scalar>(op, type);
  node->bits = bits;
  adopt(node);
  return node;
}

Node* Module::new_literal(uint32_t value) {
  Node* node = scalar(Op::Literal, nullptr, value);
  if (value < small_literals_.size()) small_literals_[value] = node;
  return node;
}

Type* Module::type(Op op, Operands operands) {
  if (const auto found = interned_.find(NodeKey{op, nullptr, operands}); found != interned_.end())
    return as_type(*found);
  Type* type = make_type(op, operands);
  adopt(type);
  return type;
}

Type* Module::bool_type(uint32_t lanes) {
  if (bool_type_ == nullptr) bool_type_ = type(Op::TypeBool);
  return vector_type(bool_type_, lanes);
}

Type* Module::int_type(uint32_t width, bool is_signed) {
  return type(Op::TypeInt, {literal(width), literal(is_signed ? 1 : 0)});
}

Type* Module::vector_type(Type* scalar, uint32_t lanes) {
  return lanes == 1 ? scalar : type(Op::TypeVector, {scalar, literal(lanes)});
}

Type* Module::pointer_type(StorageClass storage, Type* pointee) {
  return type(Op::TypePointer, {literal(static_cast<uint32_t>(storage)), pointee});
}

Node* Module::global(Op op, Type* type, Operands operands) {
  if (const auto found = interned_.find(NodeKey{op, type, operands}); found != interned_.end()) return *found;
  Node* node = make_global(op, type, operands);
  adopt(node);
  return node;
}

Node* Module::constant(Type* type, uint64_t bits) {
  if (type->shape.lanes == 1) return scalar(Op::Constant, type, bits & low_bits(type->shape.width));
  return constant(type, Lanes{type->shape, {bits, bits, bits, bits}});
}

Node* Module::constant(Type* type, const Lanes& lanes) {
  if (type->shape.lanes == 1) return constant(type, lanes.bits[0]);
  std::array<Node*, max_lanes> parts{};
  for (uint32_t i = 0; i < type->shape.lanes; ++i) parts[i] = constant(scalar_type(type), lanes.bits[i]);
  return global(Op::ConstantComposite, type, Nodes(parts.data(), type->shape.lanes));
}

Node* Module::null(Type* type) { return is_plain(type) ? constant(type, 0) : global(Op::ConstantNull, type); }

Node* Module::debug_instruction(DebugOp op, Operands operands) {
  return global(Op::NonSemantic, type(Op::TypeVoid), join({debug_set, literal(static_cast<uint32_t>(op))}, operands));
}

uint32_t Module::prepend_note(uint32_t list, Node* note) {
  note->next = notes_[list];
  notes_.push_back(note);
  return static_cast<uint32_t>(notes_.size() - 1);
}

void Module::decorate(Node* node, Decoration decoration, Operands operands) {
  if (find_decoration(node, decoration) != nullptr) return;
  node->notes = prepend_note(node->notes,
                             make(Op::Decorate, nullptr, join({literal(static_cast<uint32_t>(decoration))}, operands)));
  node->flags |= Flag::decorated;
}

void Module::undecorate(Node* node, Decoration decoration) {
  remove_notes(node, [&](const Node* note) {
    return note->op == Op::Decorate && Decoration{literal_of(note, 0)} == decoration;
  });
}

const Node* Module::find_decoration(const Node* node, Decoration decoration) const {
  for (const Node* note : notes(node)) {
    if ((note->op == Op::Decorate || note->op == Op::DecorateId) && Decoration{literal_of(note, 0)} == decoration)
      return note;
  }
  return nullptr;
}

const Node* Module::find_decoration(const Type* type, uint32_t member, Decoration decoration) const {
  for (const Node* note : notes(type)) {
    if (note->op == Op::MemberDecorate && literal_of(note, 0) == member &&
        Decoration{literal_of(note, 1)} == decoration) {
      return note;
    }
  }
  return nullptr;
}

std::optional<uint32_t> Module::decoration_value(const Node* node, Decoration decoration) const {
  const Node* note = find_decoration(node, decoration);
  return note != nullptr && note->size > 1 && (*note)[1]->op == Op::Literal ? std::optional(literal_of(note, 1))
                                                                            : std::nullopt;
}

std::optional<uint32_t> Module::decoration_value(const Type* type, uint32_t member, Decoration decoration) const {
  const Node* note = find_decoration(type, member, decoration);
  return note != nullptr && note->size > 2 ? std::optional(literal_of(note, 2)) : std::nullopt;
}

std::string_view Module::name(const Node* node) const {
  for (const Node* note : notes(node)) {
    if (note->op == Op::Name) return text_of(words_of((*note)[0]));
  }
  return {};
}

std::string_view Module::name(const Type* type, uint32_t member) const {
  for (const Node* note : notes(type)) {
    if (note->op == Op::MemberName && literal_of(note, 0) == member) return text_of(words_of((*note)[1]));
  }
  return {};
}

// A list's tail is an earlier list, which has lost its unwanted notes by then.
void Module::remove_all_notes(bool (*unwanted)(const Node* note)) {
  for (Node*& note : notes_) {
    if (note == nullptr) continue;
    if (note->next != nullptr && unwanted(note->next)) note->next = note->next->next;
    if (unwanted(note)) note = note->next;
  }
}

uint32_t Module::add_location(const Location& location) {
  locations.push_back(location);
  return static_cast<uint32_t>(locations.size() - 1);
}

SourceLine source_line(const Module& module, const Node* node) {
  const Node* line = module.locations[node->location].line;
  if (line == nullptr) return {};
  const auto text = [](const Node* string) { return string->op == Op::String ? text_of(words_of((*string)[0])) : ""; };
  if (line->op == Op::Line) return {text((*line)[0]), literal_of(line, 1)};
  // DebugLine: set, number, DebugSource, first line. DebugSource: set, number, file.
  const Node *source = (*line)[2], *number = (*line)[3];
  return {source->size > 2 ? text((*source)[2]) : "",
          number->op == Op::Constant ? static_cast<uint32_t>(bits_of(number)) : 0};
}

}  // namespace hone

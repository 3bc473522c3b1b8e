// Turns SPIR-V types into shapes, and walks them.
#include "shape.h"

#include <algorithm>
#include <format>

namespace hone::check {
namespace {

using spv::Decoration;

// Long enough for the made-up sizes and strides to stay inside, short enough to fill at every run.
constexpr uint32_t runtime_array_elements = 8192;
constexpr uint32_t runtime_array_bytes = 128 << 10;
constexpr uint32_t fewest_runtime_array_elements = 4;

enum class Layout : uint8_t { Explicit, Packed };

struct MatrixLayout {
  uint32_t stride = 0;
  bool row_major = false;
};

void require_room(uint64_t bytes) {
  if (bytes > memory_limit) throw Unsupported(std::format("a buffer is larger than {} MiB", memory_limit >> 20));
}

Shape shape_of(const Module& module, Id type, Layout layout, MatrixLayout matrix);

Shape struct_shape(const Module& module, const Instruction& type, Layout layout) {
  Shape shape;
  for (uint32_t index = 0; index < type.operands.size(); ++index) {
    const auto decoration = [&](Decoration which) { return module.decoration(type.result, which, index); };
    const MatrixLayout matrix{decoration(Decoration::MatrixStride).value_or(0),
                              decoration(Decoration::RowMajor).has_value()};
    Shape member = shape_of(module, type.operands[index], layout, matrix);
    member.name = module.name(type.result, index);
    if (member.name.empty()) member.name = std::to_string(index);
    member.offset = layout == Layout::Explicit ? decoration(Decoration::Offset).value_or(0) : size_of(shape);
    require_room(uint64_t{member.offset} + size_of(member));
    shape.parts.push_back(std::move(member));
  }
  return shape;
}

Shape array_shape(const Module& module, const Instruction& type, Layout layout, MatrixLayout matrix) {
  Shape element = shape_of(module, type.operands[0], layout, matrix);
  const std::optional<uint32_t> count = module.array_length(type);
  if (layout == Layout::Packed) {
    if (!count) throw Unsupported("the length of a stage variable is a specialization constant expression");
    return array_of(std::move(element), *count);
  }
  const uint32_t stride = module.decoration(type.result, Decoration::ArrayStride).value_or(0);
  const uint32_t fitting = runtime_array_bytes / std::max(stride, 1U);
  return array_of(std::move(element),
                  count.value_or(std::clamp(fitting, fewest_runtime_array_elements, runtime_array_elements)), stride);
}

Shape shape_of(const Module& module, Id type, Layout layout, MatrixLayout matrix) {
  const Instruction& definition = module[type];
  const Words& operands = definition.operands;
  const auto scalar = [&](Kind kind, uint32_t bits) {
    return Shape{.kind = kind, .bits = layout == Layout::Packed ? std::max(bits, 32U) : bits, .type = type};
  };
  switch (definition.opcode) {
    case Op::OpTypeInt: return scalar(operands[1] != 0 ? Kind::Signed : Kind::Unsigned, operands[0]);
    case Op::OpTypeFloat: return scalar(Kind::Float, operands[0]);
    case Op::OpTypePointer: return scalar(Kind::Address, 64);
    case Op::OpTypeVector: return array_of(shape_of(module, operands[0], layout, {}), operands[1]);
    case Op::OpTypeMatrix: {
      Shape column = shape_of(module, operands[0], layout, {});
      if (layout == Layout::Packed) return array_of(std::move(column), operands[1]);
      if (matrix.row_major) std::swap(column.stride, matrix.stride);
      return array_of(std::move(column), operands[1], matrix.stride);
    }
    case Op::OpTypeArray:
    case Op::OpTypeRuntimeArray: return array_shape(module, definition, layout, matrix);
    case Op::OpTypeStruct: return struct_shape(module, definition, layout);
    default: throw Unsupported(std::format("{} in the interface is not supported", spv::OpToString(definition.opcode)));
  }
}

void walk(const Shape& shape, uint32_t offset, Words& path, const std::function<void(const Leaf&)>& visit) {
  if (shape.kind != Kind::Array && shape.kind != Kind::Struct) {
    visit({shape, offset, path});
    return;
  }
  const bool is_array = shape.kind == Kind::Array;
  const size_t count = is_array ? shape.count : shape.parts.size();
  for (uint32_t index = 0; index < count; ++index) {
    const Shape& part = shape.parts[is_array ? 0 : index];
    path.push_back(index);
    walk(part, offset + (is_array ? index * shape.stride : part.offset), path, visit);
    path.pop_back();
  }
}

}  // namespace

Shape buffer_shape(const Module& module, Id type) { return shape_of(module, type, Layout::Explicit, {}); }
Shape stage_shape(const Module& module, Id type) { return shape_of(module, type, Layout::Packed, {}); }
Shape scalar_shape(Kind kind, uint32_t bits) { return {.kind = kind, .bits = bits}; }

Shape array_of(Shape element, uint32_t count, uint32_t stride) {
  Shape shape{.kind = Kind::Array, .count = count, .stride = stride != 0 ? stride : size_of(element)};
  require_room(uint64_t{count} * shape.stride);
  shape.parts.push_back(std::move(element));
  return shape;
}

uint32_t append_member(Shape& parent, std::string name, Shape member) {
  member.name = std::move(name);
  member.offset = size_of(parent);
  return parent.parts.emplace_back(std::move(member)).offset;
}

uint32_t size_of(const Shape& shape) {
  if (shape.kind == Kind::Array) {
    if (shape.count == 0) return 0;
    return std::max(shape.count * shape.stride, (shape.count - 1) * shape.stride + size_of(shape.parts[0]));
  }
  uint32_t size = shape.bits / 8;
  for (const Shape& part : shape.parts) size = std::max(size, part.offset + size_of(part));
  return size;
}

void for_each_leaf(const Shape& shape, const std::function<void(const Leaf&)>& visit) {
  Words path;
  walk(shape, 0, path, visit);
}

std::string path_to(const Shape& shape, uint32_t offset) {
  std::string text;
  for_each_leaf(shape, [&](const Leaf& leaf) {
    if (leaf.offset != offset || !text.empty()) return;
    const Shape* part = &shape;
    for (const uint32_t index : leaf.path) {
      const bool is_array = part->kind == Kind::Array;
      part = &part->parts[is_array ? 0 : index];
      text += is_array ? std::format("[{}]", index) : "." + part->name;
    }
  });
  return text;
}

}  // namespace hone::check

// Folds instructions whose operands are all constants. The evaluator does scalars and vectors; matrices
// are taken apart into those.
#include "rules/evaluate.h"
#include "rules/rewriter.h"

namespace hone {
namespace {

using Vector = std::optional<Lanes>;

Node* column_of(Module& module, Node* matrix, uint32_t index) {
  return matrix->op == Op::ConstantNull ? module.null(element_type(matrix->type, index)) : (*matrix)[index];
}

bool is_matrix(const Node* node) {
  return node->type->op == Op::TypeMatrix && is_plain(element_type(node->type, 0)) &&
         element_count(node->type) <= max_lanes;
}

class MatrixFolder {
 public:
  explicit MatrixFolder(Module& module) : module_(module) {}

  Vector apply(Op op, Shape shape, const Vector& a, const Vector& b) const {
    return a && b ? evaluate(op, shape, std::array{*a, *b}, module_.float_controls) : std::nullopt;
  }
  Vector column(Node* matrix, uint32_t index) const {
    return index < element_count(matrix->type) ? lanes_of(column_of(module_, matrix, index)) : std::nullopt;
  }

  // A vector whose lanes are the scalars that `lane` gives.
  template <class Lane>
  static Vector gather(Shape shape, Lane lane) {
    Lanes result{shape};
    for (uint32_t i = 0; i < shape.lanes; ++i) {
      const Vector scalar = lane(i);
      if (!scalar) return std::nullopt;
      result.bits[i] = scalar->bits[0];
    }
    return result;
  }

  Vector row(Node* matrix, uint32_t index) const {
    Shape shape = element_type(matrix->type, 0)->shape;
    shape.lanes = static_cast<uint8_t>(element_count(matrix->type));
    return gather(shape, [&](uint32_t i) {
      Vector lanes = index < max_lanes ? column(matrix, i) : std::nullopt;
      if (lanes) lanes->bits[0] = lanes->bits[index];
      return lanes;
    });
  }

  Vector times_vector(Shape shape, Node* matrix, const Vector& vector) const {
    return gather(shape,
                  [&](uint32_t i) { return apply(Op::Dot, {shape.kind, shape.width, 1}, row(matrix, i), vector); });
  }

  Vector result_vector(const Node& n, Shape shape, uint32_t index) const {
    switch (n.op) {
      case Op::Transpose: return is_matrix(n[0]) ? row(n[0], index) : std::nullopt;
      case Op::MatrixTimesScalar:
        return is_matrix(n[0]) ? apply(Op::VectorTimesScalar, shape, column(n[0], index), lanes_of(n[1]))
                               : std::nullopt;
      case Op::MatrixTimesVector: return is_matrix(n[0]) ? times_vector(shape, n[0], lanes_of(n[1])) : std::nullopt;
      case Op::MatrixTimesMatrix:
        return is_matrix(n[0]) && is_matrix(n[1]) ? times_vector(shape, n[0], column(n[1], index)) : std::nullopt;
      case Op::VectorTimesMatrix:
        if (!is_matrix(n[1])) break;
        return gather(shape, [&](uint32_t i) {
          return apply(Op::Dot, {shape.kind, shape.width, 1}, lanes_of(n[0]), column(n[1], i));
        });
      default: break;
    }
    return std::nullopt;
  }

  Node* fold(const Node* node) const {
    Type* vector = is_matrix(node) ? element_type(node->type, 0) : node->type;
    if (!is_plain(vector)) return nullptr;
    std::array<Node*, max_lanes> columns{};
    const uint64_t count = is_matrix(node) ? element_count(node->type) : 1;
    for (uint32_t i = 0; i < count; ++i) {
      const Vector lanes = result_vector(*node, vector->shape, i);
      if (!lanes || lanes->shape != vector->shape) return nullptr;
      columns[i] = module_.constant(vector, *lanes);
    }
    return is_matrix(node) ? module_.global(Op::ConstantComposite, node->type, Nodes(columns.data(), count))
                           : columns[0];
  }

 private:
  Module& module_;
};

}  // namespace

Node* fold_constants(Rewriter& rewriter, Node* node) {
  Module& module = rewriter.module;
  std::array<Lanes, 4> operands;
  if (node->size > operands.size()) return nullptr;
  if (node->op == Op::Select) {
    if (const std::optional<uint64_t> condition = splat_of((*node)[0])) return (*node)[*condition != 0 ? 1 : 2];
  }
  if (!std::ranges::all_of(*node, is_constant)) return nullptr;
  if (std::ranges::any_of(*node, is_matrix)) return MatrixFolder(module).fold(node);
  if (!is_plain(node->type)) return nullptr;
  for (uint32_t i = 0; i < node->size; ++i) {
    const std::optional<Lanes> lanes = lanes_of((*node)[i]);
    if (!lanes) return nullptr;
    operands[i] = *lanes;
  }
  const Vector result =
      evaluate(node->op, node->type->shape, std::span(operands).first(node->size), module.float_controls);
  return result ? module.constant(node->type, *result) : nullptr;
}

}  // namespace hone

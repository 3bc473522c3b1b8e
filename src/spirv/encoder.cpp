#include "spirv/encoder.h"

#include <boost/container/small_vector.hpp>

#include "ir/error.h"
#include "ir/limits.h"

namespace hone {
namespace {

bool takes_id(const Node* operand) { return operand->op != Op::Literal && operand->op != Op::Words; }

// Of a struct that an address leads to.
bool may_be_member(Node* node) {
  return node->op == Op::TypeStruct || (is_type(node) && (is_array(as_type(node)) || is_address(as_type(node))));
}

constexpr std::array<uint32_t, 4> glsl_set_name = {0x4C534C47, 0x6474732E, 0x3035342E, 0};  // "GLSL.std.450"

constexpr std::pair<uint16_t, Decoration> decoration_flags[] = {{Flag::relaxed, Decoration::RelaxedPrecision},
                                                                {Flag::no_contraction, Decoration::NoContraction},
                                                                {Flag::non_uniform, Decoration::NonUniform}};

}  // namespace

void finish(Section& out, size_t start) {
  const size_t count = out.size() - start;
  if (count > 0xFFFF) fail(Fault::limit_exceeded, "an instruction would be longer than SPIR-V allows");
  if (out.size() > limits::module_bytes / sizeof(uint32_t))
    fail(Fault::limit_exceeded, "the output would be larger than {} MiB", limits::module_bytes >> 20);
  out[start] |= static_cast<uint32_t>(count) << 16;
}

uint32_t& Encoder::slot(const Node* node) {
  if (node->id >= ids_.size()) ids_.resize(module.node_count() + 64);
  return ids_[node->id];
}

uint32_t Encoder::define(Node* node) {
  const uint32_t id = slot(node) = new_id();
  if (node->notes == 0 && !node->has(Flag::decorations)) [[likely]]
    return id;
  for (const auto& [flag, decoration] : decoration_flags) {
    if (node->has(flag)) emit(decorations, Op::Decorate, {id, static_cast<uint32_t>(decoration)});
  }
  boost::container::small_vector<const Node*, 16> notes;
  for (const Node* note : module.notes(node)) notes.push_back(note);
  for (size_t i = notes.size(); i-- > 0;) {
    if (std::ranges::any_of(*notes[i], takes_id)) {
      waiting_notes_.emplace_back(id, notes[i]);
    } else {
      write_note(id, notes[i]);
    }
  }
  return id;
}

void Encoder::write_note(uint32_t target, const Node* note) {
  Section& out = is_name(note) ? names : decorations;
  const size_t at = start(out, note->op);
  out.push_back(target);
  write_operands(out, note->from(0));
  finish(out, at);
}

void Encoder::write_waiting_notes() {
  while (!waiting_notes_.empty()) {
    const auto [target, note] = waiting_notes_.back();
    waiting_notes_.pop_back();
    for (Node* operand : *note) {
      if (takes_id(operand)) id(resolve(operand));
    }
    write_note(target, note);
  }
}

void Encoder::write_operands(Section& out, Nodes operands) {
  for (Node* operand : operands) {
    if (operand->op == Op::Literal) {
      out.push_back(static_cast<uint32_t>(bits_of(operand)));
    } else if (operand->op == Op::Words) {
      out.append_range(words_of(operand));
    } else {
      out.push_back(id(resolve(operand)));
    }
  }
}

void Encoder::write_as(Section& out, Op op, const Node* node, uint32_t result) {
  used_opcodes[static_cast<size_t>(op)] = true;
  const bool is_glsl = grammar(op).category == OpCategory::glsl;
  const size_t at = start(out, is_glsl ? Op::ExtInst : op);
  if (node->type != nullptr) out.push_back(id(node->type));
  if (result != 0) out.push_back(result);
  if (is_glsl) {
    if (glsl_set_ == 0) {
      const auto [a, b, c, d] = glsl_set_name;
      emit(imports, Op::ExtInstImport, {glsl_set_ = new_id(), a, b, c, d});
    }
    out.insert(out.end(), {glsl_set_, grammar(op).number});
  }
  write_operands(out, node->from(0));
  finish(out, at);
}

void Encoder::write(Section& out, Node* node) {
  const Op op = node->op == Op::NonSemantic ? Op::ExtInst : node->op;
  write_as(out, op, node, grammar(op).has_result ? define(node) : 0);
}

void Encoder::write_line(Section& out, const Node* line) {
  if (line->op == Op::Line) return emit(out, Op::Line, {id((*line)[0]), literal_of(line, 1), literal_of(line, 2)});
  write_as(out, Op::ExtInst, line, new_id());
}

void Encoder::write_scalar(Node* node) {
  const uint32_t type = id(node->type), result = id(node);
  uint64_t bits = bits_of(node);
  if (node->type->op == Op::TypeBool)
    return emit(globals, bits != 0 ? Op::ConstantTrue : Op::ConstantFalse, {type, result});
  if (node->type->op == Op::TypeInt && is_signed(node->type)) bits = static_cast<uint64_t>(signed_value(node));
  const auto low = static_cast<uint32_t>(bits), high = static_cast<uint32_t>(bits >> 32);
  if (node->type->shape.width > 32) return emit(globals, node->op, {type, result, low, high});
  emit(globals, node->op, {type, result, low});
}

// Everything that the node names has an id by now.
void Encoder::write_global(Node* node) {
  switch (node->op) {
    case Op::Constant:
    case Op::SpecConstant: return write_scalar(node);
    case Op::TypeInt: integer_widths |= literal_of(node, 0); break;
    case Op::TypeFloat: float_widths |= literal_of(node, 0); break;
    case Op::Undef:
      // Nothing may be loaded or stored through an undefined pointer, even on a path that never runs.
      if (is_pointer(node->type) && node->type->has_variable_pointer)
        return write_as(globals, Op::ConstantNull, node, id(node));
      break;
    case Op::String: return write_as(strings, node->op, node, id(node));
    case Op::ExtInstImport: return write_as(imports, node->op, node, id(node));
    case Op::NonSemantic: {
      const bool looks_ahead =
          std::ranges::any_of(*node, [&](const Node* operand) { return unfinished_.contains(operand); });
      return write_as(globals, looks_ahead ? Op::ExtInstWithForwardRefsKHR : Op::ExtInst, node, id(node));
    }
    default: break;
  }
  const Node* line = module.locations[node->location].line;
  if (line != nullptr) write_line(globals, line);
  write_as(globals, node->op, node, id(node));
  if (line != nullptr) emit(globals, Op::NoLine, {});
}

Node* Encoder::first_undeclared_in_notes(const Node* node) const {
  if (!node->has(Flag::decorated)) return nullptr;
  for (const Node* note : module.notes(node)) {
    for (Node* operand : *note) {
      if (takes_id(operand) && !is_written(resolve(operand))) return resolve(operand);
    }
  }
  return nullptr;
}

// Declares a global after all that it names. A pointer that may lead back to itself is announced first,
// and its definition waits until each type that its pointee may name is complete.
uint32_t Encoder::declare(Node* global) {
  if (global->op == Op::Function) return define(global);
  if (!global->has(Flag::global))
    fail(Fault::internal, "{} %{} is used before it is written", grammar(global->op).name, global->id);
  struct Task {
    Node* node;
    uint32_t next = 0;  // operand; one past them is the type
  };
  boost::container::small_vector<Task, 16> tasks;
  boost::container::small_vector<Node*, 4> announced;
  uint32_t open_types = 0;
  const auto push = [&](Node* node) {
    open_types += may_be_member(node) ? 1 : 0;
    tasks.push_back({node});
  };
  const auto begin = [&](Node* node) {
    define(node);
    if (node->op == Op::Function) return;
    if (node->has(Flag::declared_ahead)) {
      emit(globals, Op::TypeForwardPointer, {id(node), literal_of(node, 0)});
      if (open_types > 0) return announced.push_back(node);
    }
    if (node->op == Op::NonSemantic) unfinished_.insert(node);
    resolve_operands(node);
    push(node);
  };

  for (begin(global); !tasks.empty();) {
    Node* node = tasks.back().node;
    if (const uint32_t index = tasks.back().next++; index <= node->size) {
      Node* needed = index < node->size ? (*node)[index] : node->type;
      if (needed != nullptr && takes_id(needed) && !is_written(needed)) begin(needed);
      continue;
    }
    if (Node* parameter = first_undeclared_in_notes(node)) {
      begin(parameter);
      continue;
    }
    tasks.pop_back();
    write_global(node);
    if (node->op == Op::NonSemantic) unfinished_.erase(node);
    if (may_be_member(node) && --open_types == 0) {
      for (Node* pointer : announced) push(pointer);
      announced.clear();
    }
  }
  return ids_[global->id];
}

}  // namespace hone

#include "ir/print.h"

#include <bit>
#include <cmath>
#include <format>
#include <iterator>

#include "ir/typing.h"

namespace hone {
namespace {

// Keeps the text linear in the module's size.
constexpr uint32_t max_indentation = 40;
constexpr uint32_t max_constant_parts = 16;
constexpr size_t max_name_bytes = 256;

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module), numbers_(module.node_count()) {}

  std::string print_module() {
    for (const Node* entry : module_.entry_points) {
      write("entry {} {}\n", value((*entry)[2]), value((*entry)[1]));
    }
    for (Node* variable : module_.variables) print_node(variable);
    for (Function* function : module_.functions) {
      write("\n");
      for (Node* node : nodes_of(function)) print_node(node);
    }
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void write(std::format_string<Arguments...> format, Arguments&&... arguments) {
    std::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
  }

  static std::string scalar(const Node* node) {
    const Shape shape = node->type->shape;
    const uint64_t bits = bits_of(node);
    if (shape.kind == ScalarKind::boolean) return bits != 0 ? "true" : "false";
    if (shape.kind == ScalarKind::integer)
      return is_signed(node->type) ? std::to_string(signed_value(node)) : std::format("{}u", bits);
    if (shape.kind == ScalarKind::none || shape.width == 16) return std::format("{:#x}h", bits);
    const std::string text = shape.width == 32 ? std::format("{}", std::bit_cast<float>(static_cast<uint32_t>(bits)))
                                               : std::format("{}", std::bit_cast<double>(bits));
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
  }

  std::string list(Nodes nodes) {
    std::string text;
    for (Node* node : nodes) text.append(text.empty() ? "" : ", ").append(value(node));
    return text;
  }

  std::string value(Node* node) {
    node = resolve(node);
    if (is_type(node)) return print(module_, as_type(node));
    switch (node->op) {
      case Op::Literal: return std::to_string(bits_of(node));
      case Op::Constant: return scalar(node);
      case Op::ConstantNull: return "null";
      case Op::Undef: return "undef";
      case Op::Words: return std::format("{:?}", text_of(words_of(node)));
      case Op::ConstantComposite:
        if (node->size > max_constant_parts || node->type->depth > 2) break;
        return std::format("{{{}}}", list(node->from(0)));
      default: break;
    }
    uint32_t& number = numbers_[node->id];
    if (number == 0) number = ++count_;
    const std::string_view name = shortened(module_.name(node).substr(0, module_.name(node).find('(')));
    return std::format("{}{}{}{}", is_label(node) ? '@' : '%', name, name.empty() ? "" : ".", number);
  }

  void print_label(Label* label) {
    write("{} {}", grammar(label->op).name, value(label));
    for (Node* parameter : label->parameters) {
      write("{}{}: {}", parameter == label->parameters[0] ? "(" : ", ", value(parameter),
            print(module_, parameter->type));
    }
    if (!label->parameters.empty()) write(")");
    if (label->op != Op::Case) return;
    write(" [{}{:n}]", label->control == default_case ? "default " : "", label->literals);
  }

  void print_node(Node* node) {
    if (is_label(node) && node != as_label(node)->head) --depth_;
    write("{:{}}", "", 2 * std::min(depth_, max_indentation));
    if (is_label(node)) {
      print_label(as_label(node));
      if (node->op != Op::End) ++depth_;
    } else {
      if (is_value(node)) write("{}: {} = ", value(node), print(module_, node->type));
      write("{}", grammar(node->op).name);
      if (node->op == Op::Jump) write(" {}", value(target_of(node)));
    }
    if (const Nodes operands = node->from(is_variable(node->op) ? 1 : 0); !operands.empty())
      write(" {}", list(operands));
    if (node->has(Flag::non_uniform)) write(" non-uniform");
    if (node->has(Flag::relaxed)) write(" relaxed");
    if (node->has(Flag::no_contraction)) write(" precise");
    if (const SourceLine source = source_line(module_, node); source.line != 0) write("  ; line {}", source.line);
    write("\n");
  }

  const Module& module_;
  std::string text_;
  std::vector<uint32_t> numbers_;  // by id, in order of appearance
  uint32_t count_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace

std::string_view shortened(std::string_view name) {
  const auto is_inside_character = [&](size_t at) { return at < name.size() && (name[at] & 0xC0) == 0x80; };
  size_t size = max_name_bytes;
  while (size > 0 && is_inside_character(size)) --size;
  return name.substr(0, size);
}

std::string print(const Module& module) { return Printer(module).print_module(); }

std::string print(const Module& module, const Type* type) {
  std::string prefix, suffix;
  for (uint32_t pointers = 0;; type = type->op == Op::TypePointer ? pointee(type) : element_type(type, 0)) {
    const uint64_t count = element_count(type);
    if (type->op == Op::TypeVector || type->op == Op::TypeMatrix) {
      suffix.insert(0, std::format("x{}", count));
    } else if (is_array(type)) {
      suffix += count != 0 ? std::format("[{}]", count) : "[]";
    } else if (type->op == Op::TypePointer && ++pointers < 4) {
      prefix += std::format("{}*", name_of(storage_class(type)));
    } else {
      break;
    }
  }
  std::string base(shortened(module.name(type)));
  if (type->op == Op::TypeInt) base = std::format("{}{}", literal_of(type, 1) != 0 ? 'i' : 'u', type->shape.width);
  if (type->op == Op::TypeFloat) base = std::format("f{}", type->shape.width);
  if (type->op == Op::TypeBool) base = "bool";
  if (base.empty()) base = std::string_view(grammar(type->op).name).substr(std::string_view("Type").size());
  return prefix.append(base).append(shortened(suffix));
}

}  // namespace hone

// Writes a compute shader as SPIR-V assembly, in the shapes that glslang gives unoptimized code:
// every variable in memory, every argument behind a pointer, and five blocks to a loop.
//
// All values are 32-bit unsigned integers. The shader reads and writes the buffer `%data`.
#pragma once

#include <cstdint>
#include <format>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>

namespace hone::bench {

using Id = std::string;  // with its '%'

class ShaderText {
 public:
  // Starts inside `main`.
  ShaderText();

  size_t instruction_count() const { return instruction_count_; }
  std::string finish();

  Id fresh() { return std::format("%v{}", next_id_++); }

  // Each takes one instruction without its result; `global` and `value` return the result.
  void decorate(std::string_view instruction);
  Id global(std::string_view instruction);
  Id value(std::string_view instruction);
  void statement(std::string_view instruction);
  void label(const Id& id) { statement(id + " = OpLabel"); }

  Id constant(uint32_t number);
  Id binary(std::string_view opcode, const Id& left, const Id& right);
  Id less(const Id& left, const Id& right);

  Id local(std::string_view pointer_type = "%local");
  Id binding(uint32_t number);
  Id element(const Id& index, const Id& buffer = "%data");
  Id load(const Id& pointer) { return value("OpLoad %uint " + pointer); }
  void store(const Id& pointer, const Id& stored) { statement(std::format("OpStore {} {}", pointer, stored)); }

  // target = target OPCODE operand
  void update(const Id& target, std::string_view opcode, const Id& operand);

  using Body = std::function<void()>;
  void branch(const Id& condition, const Body& then, const Body& otherwise = {});
  // for (counter = 0; counter < limit; ++counter)
  void loop(const Id& limit, const std::function<void(const Id& counter)>& body);

  // uint f(uint parameter), where `body` gives the value to return.
  Id function(const std::function<Id(const Id& parameter)>& body);
  Id call(const Id& callee, const Id& argument);

 private:
  struct Function {
    std::string head;  // up to the last variable
    std::string code;
  };

  void append(std::string& section, std::string_view instruction);
  Id define(std::string& section, std::string_view instruction);

  std::string decorations_;
  std::string globals_;
  std::string functions_;
  Function current_;
  std::unordered_set<uint32_t> constants_;
  size_t next_id_ = 0;
  size_t instruction_count_ = 0;
};

}  // namespace hone::bench

// Writes vertex shaders straight into words, for inputs that are too large or too odd to keep as files.
//
// All values are 32-bit unsigned integers. A shader reads one input and writes one output.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/opcodes.h"

namespace hone {

class ShaderWords {
 public:
  using Id = uint32_t;
  using Words = std::vector<uint32_t>;

  // Ids are given out from `first_id` on.
  explicit ShaderWords(Id first_id = 1) : next_id_(first_id) {}

  Id fresh() { return next_id_++; }
  Id type(Op op, const Words& operands = {}) { return define(globals_, op, {}, operands); }
  Id global(Op op, Id type, const Words& operands) { return define(globals_, op, {type}, operands); }
  Id constant(uint32_t number) { return global(Op::Constant, uint_type, {number}); }
  Id pointer_to(Id pointee, StorageClass storage) { return type(Op::TypePointer, {uint32_t(storage), pointee}); }
  Id variable(Id pointee, StorageClass storage) {
    Words& section = storage == StorageClass::Function ? code_ : globals_;
    return define(section, Op::Variable, {pointer_to(pointee, storage)}, {uint32_t(storage)});
  }

  void add(Op op, const Words& operands = {}) { append(code_, op, operands); }
  Id value(Op op, Id type, const Words& operands) { return define(code_, op, {type}, operands); }
  Id read() { return value(Op::Load, uint_type, {input_}); }
  void write(Id stored) { add(Op::Store, {output_, stored}); }
  // output = output * input ^ number, which no pass can remove or merge with its like.
  void accumulate(uint32_t number) {
    const Id product = value(Op::IMul, uint_type, {value(Op::Load, uint_type, {output_}), read()});
    write(value(Op::BitwiseXor, uint_type, {product, constant(number)}));
  }
  Id is_below(uint32_t number) {
    return value(Op::ULessThan, bool_type, {value(Op::Load, uint_type, {output_}), constant(number)});
  }

  Id begin_function() {
    const Id function = value(Op::Function, void_type_, {0, signature_});
    label(fresh());
    return function;
  }
  void end_function() { add(Op::Return), add(Op::FunctionEnd); }
  void call(Id function) { value(Op::FunctionCall, void_type_, {function}); }
  void label(Id id) { add(Op::Label, {block_ = id}); }

  // Each of these starts a construct's body, and `close` ends the innermost.
  void open_if(Id condition) {
    const Id body = fresh(), merge = fresh();
    add(Op::SelectionMerge, {merge, 0});
    add(Op::BranchConditional, {condition, body, merge});
    open({merge}, body);
  }
  void open_switch(Id selector) {
    const Id body = fresh(), merge = fresh();
    add(Op::SelectionMerge, {merge, 0});
    add(Op::Switch, {selector, merge, 1, body, 5, body});
    open({merge}, body);
  }
  void open_loop(Id trips, uint32_t control = 0) {
    const Id before = block_, body = fresh();
    Construct loop{fresh(), fresh(), fresh(), 0, fresh()};
    add(Op::Branch, {loop.header});
    label(loop.header);
    loop.counter = value(Op::Phi, uint_type, {constant(0), before, loop.next_counter, loop.step});
    const Id goes_on = value(Op::ULessThan, bool_type, {loop.counter, trips});
    add(Op::LoopMerge, {loop.merge, loop.step, control});
    add(Op::BranchConditional, {goes_on, body, loop.merge});
    open(loop, body);
  }
  void close() {
    const Construct construct = open_.back();
    open_.pop_back();
    if (construct.header != 0) {
      add(Op::Branch, {construct.step});
      label(construct.step);
      add(Op::IAdd, {uint_type, construct.next_counter, construct.counter, constant(1)});
    }
    add(Op::Branch, {construct.header != 0 ? construct.header : construct.merge});
    label(construct.merge);
  }
  void return_if(Id condition) {
    open_if(condition);
    add(Op::Return);
    label(open_.back().merge);
    open_.pop_back();
  }

  void decorate(Id target, Decoration decoration, uint32_t value) {
    append(notes_, Op::Decorate, {target, uint32_t(decoration), value});
  }

  void name(Id target, uint32_t length_in_words) {
    Words operands(length_in_words + 2, 0x6E6E6E6E);
    operands.front() = target, operands.back() = 0;
    append(notes_, Op::Name, operands);
  }

  // Closes what is open, and makes this function the entry point.
  Words finish(Id main) {
    while (!open_.empty()) close();
    end_function();
    Words words{0x07230203, 0x00010000, 0, next_id_, 0};
    append(words, Op::Capability, {uint32_t(Capability::Shader)});
    append(words, Op::MemoryModel, {0, 1});
    append(words, Op::EntryPoint, {uint32_t(ExecutionModel::Vertex), main, 'm', input_, output_});
    for (const Id id : {input_, output_}) append(words, Op::Decorate, {id, uint32_t(Decoration::Location), 0});
    for (const Words* section : {&notes_, &globals_, &code_}) words.append_range(*section);
    return words;
  }

 private:
  struct Construct {
    Id merge;
    Id header = 0, step = 0, counter = 0, next_counter = 0;  // of a loop
  };

  static void append(Words& section, Op op, const Words& operands) {
    section.push_back(uint32_t(operands.size() + 1) << 16 | grammar(op).number);
    for (const uint32_t word : operands) section.push_back(word);
  }
  Id define(Words& section, Op op, Words words, const Words& operands) {
    const Id id = words.emplace_back(fresh());
    for (const uint32_t word : operands) words.push_back(word);
    append(section, op, words);
    return id;
  }
  void open(const Construct& construct, Id body) { open_.push_back(construct), label(body); }

  Id next_id_;
  Id block_ = 0;
  Words notes_, globals_, code_;
  std::vector<Construct> open_;
  const Id void_type_ = type(Op::TypeVoid), signature_ = type(Op::TypeFunction, {void_type_});

 public:
  const Id bool_type = type(Op::TypeBool), uint_type = type(Op::TypeInt, {32, 0});

 private:
  const Id input_ = variable(uint_type, StorageClass::Input), output_ = variable(uint_type, StorageClass::Output);
};

}  // namespace hone

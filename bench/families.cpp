// Everything that a shader computes reaches the buffer, so an optimizer cannot be quick by finding it
// dead. Where SPIR-V limits a shape (nesting, cases, constituents), the shape grows to near the limit
// and then repeats.
#include "families.h"

#include <algorithm>
#include <array>
#include <vector>

namespace hone::bench {
namespace {

constexpr size_t max_depth = 1000;
constexpr size_t max_cases = 16000;
constexpr size_t max_elements = 60000;

void repeat_until(const ShaderText& shader, size_t size, const std::function<void(uint32_t step)>& write) {
  for (uint32_t step = 1; shader.instruction_count() < size; ++step) write(step);
}

// Calls `write` with numbers of parts, none over `limit`, that add up to `parts`.
void in_pieces(size_t parts, size_t limit, const std::function<void(uint32_t parts)>& write) {
  for (; parts > limit; parts -= limit) write(limit);
  write(std::max<size_t>(parts, 1));
}

Id input(ShaderText& shader, uint32_t index) { return shader.load(shader.element(shader.constant(index))); }

// sum = sum * 31 + value, which no order of operations shortens.
void mix_in(ShaderText& shader, const Id& sum, const Id& value) {
  const Id scaled = shader.binary("OpIMul", shader.load(sum), shader.constant(31));
  shader.store(sum, shader.binary("OpIAdd", scaled, value));
}

// data[k] = data[k - 1] * data[k / 2], and now and then a store at an unknown index.
void stores(ShaderText& shader, const Id& sum, size_t size) {
  repeat_until(shader, size, [&](uint32_t step) {
    const Id previous = input(shader, step - 1);
    const Id next = shader.binary("OpIMul", previous, input(shader, step / 2));
    shader.store(shader.element(shader.constant(step)), next);
    if (step % 16 != 0) return;
    shader.update(shader.element(shader.binary("OpIAdd", shader.load(sum), shader.constant(step))), "OpIAdd", next);
  });
}

void ifs(ShaderText& shader, const Id& sum, size_t size) {
  repeat_until(shader, size, [&](uint32_t step) {
    const Id limit = input(shader, step);
    shader.branch(
        shader.less(shader.load(sum), limit), [&] { mix_in(shader, sum, input(shader, step - 1)); },
        [&] { shader.store(shader.element(shader.constant(step)), shader.load(sum)); });
  });
}

void early_returns(ShaderText& shader, const Id& sum, size_t size) {
  const Id search = shader.function([&](const Id& key) {
    repeat_until(shader, size, [&](uint32_t step) {
      const Id found = shader.fresh(), merge = shader.fresh(), entry = input(shader, step);
      const Id condition = shader.less(shader.load(key), entry);
      shader.statement(std::format("OpSelectionMerge {} None", merge));
      shader.statement(std::format("OpBranchConditional {} {} {}", condition, found, merge));
      shader.label(found);
      shader.statement("OpReturnValue " + entry);
      shader.label(merge);
    });
    return shader.load(key);
  });
  mix_in(shader, sum, shader.call(search, shader.load(sum)));
}

void loops(ShaderText& shader, const Id& sum, size_t size) {
  repeat_until(shader, size, [&](uint32_t step) {
    shader.loop(input(shader, step), [&](const Id& counter) {
      mix_in(shader, sum, shader.load(shader.element(shader.load(counter))));
      shader.update(shader.element(shader.constant(step)), "OpIAdd", shader.load(sum));
    });
  });
}

// Loops and ifs in turn, each with a store of its own.
void nest(ShaderText& shader, const Id& sum, uint32_t depth) {
  if (depth == 0) return;
  const Id limit = input(shader, depth);
  const auto inside = [&] {
    mix_in(shader, sum, limit);
    nest(shader, sum, depth - 1);
    shader.store(shader.element(shader.constant(depth)), shader.load(sum));
  };
  if (depth % 2 == 0) {
    shader.loop(limit, [&](const Id&) { inside(); });
  } else {
    shader.branch(shader.less(shader.load(sum), limit), inside);
  }
}

void nests(ShaderText& shader, const Id& sum, size_t size) {
  in_pieces(size / 21, max_depth, [&](uint32_t depth) { nest(shader, sum, depth); });
}

// All are live at once, across as many branches.
void variables(ShaderText& shader, const Id& sum, size_t size) {
  std::vector<Id> locals(size / 22);
  for (uint32_t index = 0; index < locals.size(); ++index) {
    locals[index] = shader.local();
    shader.store(locals[index], input(shader, index));
  }
  for (size_t index = 1; index < locals.size(); ++index) {
    const Id earlier = shader.load(locals[index / 2]);
    shader.branch(shader.less(earlier, shader.load(sum)), [&] { shader.update(locals[index], "OpIAdd", earlier); });
  }
  for (const Id& local : locals) mix_in(shader, sum, shader.load(local));
}

// Every other one is Restrict.
void bindings(ShaderText& shader, const Id& sum, size_t size) {
  std::vector<Id> buffers = {"%data"};
  repeat_until(shader, size, [&](uint32_t step) {
    buffers.push_back(shader.binding(step));
    if (step % 2 == 0) shader.decorate(std::format("OpDecorate {} Restrict", buffers.back()));
    mix_in(shader, sum, shader.load(shader.element(shader.constant(0), buffers[step / 2])));
    shader.store(shader.element(shader.constant(0), buffers.back()), shader.load(sum));
    shader.update(shader.element(shader.constant(1), buffers.back()), "OpIAdd", shader.load(sum));
  });
}

void switches(ShaderText& shader, const Id& sum, size_t size) {
  in_pieces(size / 10, max_cases, [&](uint32_t count) {
    const Id merge = shader.fresh();
    std::string instruction = std::format("OpSwitch {} {}", shader.load(sum), merge);
    std::vector<Id> cases(count);
    for (uint32_t index = 0; index < count; ++index) {
      cases[index] = shader.fresh();
      instruction += std::format(" {} {}", index, cases[index]);
    }
    shader.statement(std::format("OpSelectionMerge {} None", merge));
    shader.statement(instruction);
    for (uint32_t index = 0; index < count; ++index) {
      shader.label(cases[index]);
      mix_in(shader, sum, input(shader, index));
      shader.store(shader.element(shader.constant(index + 1)), shader.constant(index));
      shader.statement("OpBranch " + merge);
    }
    shader.label(merge);
  });
}

struct LocalArray {
  Id type;
  Id variable;
};

LocalArray local_array(ShaderText& shader, uint32_t length) {
  const Id type = shader.global("OpTypeArray %uint " + shader.constant(length));
  return {type, shader.local(shader.global("OpTypePointer Function " + type))};
}

Id element_of(ShaderText& shader, const LocalArray& array, const Id& index) {
  return shader.value(std::format("OpAccessChain %local {} {}", array.variable, index));
}

// Filled one element at a time, copied whole, and read at constant indices and one unknown.
void arrays(ShaderText& shader, const Id& sum, size_t size) {
  in_pieces(size / 10, max_elements, [&](uint32_t length) {
    const LocalArray array = local_array(shader, length);
    const LocalArray copy = {array.type, shader.local(shader.global("OpTypePointer Function " + array.type))};
    for (uint32_t index = 0; index < length; ++index) {
      const Id stored = input(shader, index);
      shader.store(element_of(shader, array, shader.constant(index)), stored);
    }
    shader.store(copy.variable, shader.value(std::format("OpLoad {} {}", array.type, array.variable)));
    for (uint32_t index = 0; index < length; ++index) {
      mix_in(shader, sum, shader.load(element_of(shader, copy, shader.constant(index))));
    }
    const Id unknown = shader.binary("OpUMod", shader.load(sum), shader.constant(length));
    mix_in(shader, sum, shader.load(element_of(shader, copy, unknown)));
  });
}

// A constant table, which glslang copies to a variable for each lookup.
void constants(ShaderText& shader, const Id& sum, size_t size) {
  uint32_t next_number = 0;
  in_pieces(size / 2, max_elements, [&](uint32_t length) {
    const LocalArray array = local_array(shader, length);
    std::string instruction = "OpConstantComposite " + array.type;
    for (uint32_t index = 0; index < length; ++index) instruction += " " + shader.constant(++next_number * 2654435761U);
    const Id table = shader.global(instruction);
    for (uint32_t lookup = 0; lookup < length / 9; ++lookup) {
      shader.store(array.variable, table);
      const Id index = shader.binary("OpUMod", shader.load(sum), shader.constant(length));
      mix_in(shader, sum, shader.load(element_of(shader, array, index)));
    }
  });
}

Id looping_function(ShaderText& shader) {
  return shader.function([&](const Id& count) {
    const Id total = shader.local();
    shader.store(total, shader.constant(0));
    shader.loop(shader.load(count),
                [&](const Id& counter) { mix_in(shader, total, shader.load(shader.element(shader.load(counter)))); });
    return shader.load(total);
  });
}

// Of one function.
void calls(ShaderText& shader, const Id& sum, size_t size) {
  const Id callee = looping_function(shader);
  repeat_until(shader, size, [&](uint32_t step) { mix_in(shader, sum, shader.call(callee, input(shader, step))); });
}

// Each called once.
void functions(ShaderText& shader, const Id& sum, size_t size) {
  repeat_until(shader, size, [&](uint32_t step) {
    const Id callee = looping_function(shader);
    mix_in(shader, sum, shader.call(callee, input(shader, step)));
  });
}

// Each called by the next.
void call_chain(ShaderText& shader, const Id& sum, size_t size) {
  Id callee = looping_function(shader);
  repeat_until(shader, size, [&](uint32_t step) {
    callee = shader.function([&](const Id& parameter) {
      mix_in(shader, parameter, input(shader, step));
      return shader.call(callee, shader.load(parameter));
    });
  });
  mix_in(shader, sum, shader.call(callee, shader.load(sum)));
}

constexpr auto all_families = std::to_array<Family>({
    {"stores", stores},
    {"ifs", ifs},
    {"early-returns", early_returns},
    {"loops", loops},
    {"nests", nests},
    {"variables", variables},
    {"bindings", bindings},
    {"switches", switches},
    {"arrays", arrays},
    {"constants", constants},
    {"calls", calls},
    {"functions", functions},
    {"call-chain", call_chain},
});

}  // namespace

std::span<const Family> families() { return all_families; }

std::string generate(const Family& family, size_t size) {
  ShaderText shader;
  const Id sum = shader.local();
  shader.store(sum, input(shader, 0));
  family.write(shader, sum, size);
  shader.store(shader.element(shader.constant(0)), shader.load(sum));
  return shader.finish();
}

}  // namespace hone::bench

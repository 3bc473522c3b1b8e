// Ifs, loops, switches and exits. The context says which exits a block may take, so that a workgroup
// stays together wherever a barrier lies ahead.
#include "control_flow.h"

#include <array>
#include <format>
#include <utility>

namespace hone::random {
namespace {

constexpr uint32_t deepest_nesting = 4;
constexpr uint32_t nested_exits = 16;  // as in src/ir/limits.h

// '?' is the counter, a uint, and '%' the body.
struct LoopForm {
  std::string_view pattern;
  uint32_t largest;  // of the counter, within the body
  bool is_uniform;
};

constexpr auto loop_forms = std::to_array<LoopForm>({
    {"~for (uint ? = 0u; ? < `0u 1u 2u 3u 3u`; ?++) {\n%}\n", 2, true},
    {"~for (uint ? = `0u 1u`; ? `<4u <=3u !=4u`; ?++) {\n%}\n", 3, true},
    {"~for (uint ? = `0u 1u`; `?<3u 2u>=?`; ? += 2u) {\n%}\n", 2, true},
    {"~for (uint ? = `2u 3u`; ? `>0u !=0u <4u`; ?--) {\n%}\n", 3, true},
    {"~for (uint ? = 1u; ? < `3u 4u`; ? `*=2u <<=1`) {\n%}\n", 2, true},
    {"~for (int $n1 = `-2 -1 0`; $n1 `< <=` 1; $n1++) {\nuint ? = uint($n1 + 2);\n%}\n", 3, true},
    {"~for (int $n1 = 2; $n1 `>= > !=` 0; $n1--) {\nuint ? = uint($n1);\n%}\n", 2, true},
    {"~for (uint $n1 = 0xfffffffeu; $n1 != 1u; $n1++) {\nuint ? = $n1 + 2u;\n%}\n", 2, true},
    {"~for (int8_t $n1 = int8_t(125); $n1 > int8_t(0); $n1++) {\nuint ? = uint($n1) - 125u;\n%}\n", 2, true},
    {"~for (uint ? = 0u; ? < ($N & 3u); ?++) {\n%}\n", 2, true},
    {"~for (uint ? = $N & 3u; ? < 3u; ?++) {\n%}\n", 2, true},
    {"~for (uint ? = 0u; ? < ($U & 3u); ?++) {\n%}\n", 2, false},
    {"uint $n1 = $U & 3u;\n~for (uint ? = 0u; ? < $n1; ?++) {\n%}\n", 2, false},
    {"int $n1 = min($V{int}, 3);\n~for (int $n2 = `0 1`; $n2 `< < <=` $n1; $n2 += `1 2`) {\nuint ? = uint($n2);\n%}\n",
     3, false},
    {"uint ? = 0u;\n~for (; ? < 3u && ? != $V; ?++) {\n%}\n$P += ?;\n", 2, false},
    {"~for (uint ? = 0u; ? < 3u && $C; ?++) {\n%}\n", 2, false},
    {"~for (uint ? = 0u; ? < 3u; ?++, $P = $E) {\n%}\n", 2, true},
    {"uint ? = 0u;\n~while (?++ < `1u 3u`) {\n%}\n$P += ?;\n", 3, true},
    {"uint ? = 0u;\n~do {\n%} while (++? < `1u 2u 3u ($N&3u)`);\n", 2, true},
    {"uint ? = 0u;\n~do {\n%} while (++? < 3u && $C);\n$P += ?;\n", 2, false},
    {"uint ? = 0u;\ndo {\n%} while (false);\n", 0, true},
    {"uint ? = 0u;\n~while (true) {\nif (++? > `2u ($N&3u)`) break;\n%}\n$P += ?;\n", 3, true},
    // A for loop as translators write it: the step stands at the top, and the first trip skips it.
    {"uint ? = 0u;\nbool $n1 = true;\n~while (true) {\nif (!$n1) ?++;\n$n1 = false;\n"
     "if (? >= `3u ($N&3u)`) break;\n%}\n",
     2, true},
    {"uint ? = 0u;\nbool $n1 = false;\n~while (true) {\nif ($n1) { ?++; $P = $U; } else $P = $U;\n$n1 = true;\n"
     "if (? >= ($N & 3u)) break;\n%}\n$P += ?;\n",
     2, true},
    {"uint ? = 0u;\n~for (;;) {\nif (? == 3u) break;\n?++;\n%if ($C) break;\n}\n", 3, false},
});

// Puts `bodies` in the places of the '%' signs of a node that has been expanded.
Node with_bodies(Node node, std::vector<Node> bodies) {
  for (Node& body : bodies) {
    node.text.replace(node.text.find('%'), 1, std::format("${}", node.children.size()));
    node.children.push_back(std::move(body));
  }
  return node;
}

// The context inside a construct. If invocations can part there, none may leave it by another way
// while barriers lie ahead.
Context inside(const Context& outer, bool is_uniform) {
  Context inner = outer;
  ++inner.depth;
  if (outer.is_converged && !is_uniform) {
    inner.is_converged = inner.may_break = inner.may_continue = inner.may_return = false;
  }
  return inner;
}

Statement exit_statement(Generator& generator) {
  const Context& context = generator.context;
  std::vector<std::string_view> exits;
  if (context.may_break) exits.insert(exits.end(), 2, "break;\n");
  if (context.may_continue) exits.insert(exits.end(), 2, "continue;\n");
  if (context.may_return) exits.emplace_back(generator.result != nullptr ? "return $T;\n" : "return;\n");
  if (exits.empty()) return std::nullopt;
  return as_statement(generator.expand(generator.dice.pick(exits), generator.result ? *generator.result : uint_type()));
}

// Forgets the variables declared since there were `count`, and whatever mentions them.
void close_scope(Generator& generator, size_t count) {
  for (; generator.variables.size() > count; generator.variables.pop_back()) {
    const auto is_stale = [&](const Recent& item) {
      return mentions(to_text(item.node), generator.variables.back().name);
    };
    std::erase_if(generator.recent_places, is_stale);
    std::erase_if(generator.recent_values, is_stale);
  }
}

Node observation_of(const Place& scalar) {
  return as_statement({std::format("results.digest[home] = results.digest[home] * 7u + uint({});\n", scalar.pattern)});
}

void add_carried_accesses(Generator& generator, const Place& carried, std::vector<Node>& statements) {
  Dice& dice = generator.dice;
  if (dice.percent(60)) statements.insert(statements.begin(), observation_of(carried));
  if (Statement exit = dice.percent(20) ? early_exit(generator) : std::nullopt)
    statements.push_back(as_statement(*exit));
  if (dice.percent(60)) {
    statements.push_back(as_statement(generator.expand(carried.pattern + " = `$K $K $V $T`;\n", *carried.type)));
  }
}

Node block(Generator& generator, Context context, uint32_t count, uint32_t exit_chance) {
  const Context outer = std::exchange(generator.context, context);
  const size_t variable_count = generator.variables.size();
  Node node = generator.statements(context.carried != nullptr ? count / 2 : count);
  if (context.carried != nullptr) add_carried_accesses(generator, *context.carried, node.children);
  if (generator.dice.percent(exit_chance)) {
    if (Statement exit = exit_statement(generator)) node.children.push_back(*exit);
  }
  close_scope(generator, variable_count);
  generator.context = outer;
  return node;
}

bool may_nest(const Generator& generator) {
  return generator.context.depth < deepest_nesting && generator.statements_left > 0;
}

bool wants_uniform(Generator& generator) { return generator.dice.percent(generator.context.is_converged ? 50 : 10); }

}  // namespace

Statement branch(Generator& generator) {
  if (!may_nest(generator)) return std::nullopt;
  Dice& dice = generator.dice;
  const bool is_uniform = wants_uniform(generator);
  const bool has_else = dice.percent(50);
  const std::string pattern =
      std::format("{}if ({}) {{\n%}}{}\n", dice.percent(8) ? "[[`flatten dont_flatten`]] " : "",
                  is_uniform ? "($N & `1u 2u`) `== !=` 0u" : "$C", has_else ? " else {\n%}" : "");
  Node head = generator.expand(pattern, uint_type(), 2 + static_cast<int>(dice.below(2)));
  std::vector<Node> arms;
  while (arms.size() < (has_else ? 2 : 1)) {
    arms.push_back(block(generator, inside(generator.context, is_uniform), 1 + dice.below(2), 20));
  }
  return with_bodies(std::move(head), std::move(arms));
}

Statement early_exit(Generator& generator) {
  const Context& context = generator.context;
  // Leaving main early hides the rest of the program.
  if (context.depth == 0 && generator.result == nullptr && generator.dice.percent(70)) return std::nullopt;
  Statement exit = exit_statement(generator);
  if (!exit) return std::nullopt;
  return with_bodies(
      generator.expand(context.is_converged ? "if (($N & 3u) == 1u) {\n%}\n" : "if ($C) {\n%}\n", uint_type()),
      {*exit});
}

Statement loop(Generator& generator) {
  if (!may_nest(generator) || generator.context.loop_depth == deepest_loops) return std::nullopt;
  Dice& dice = generator.dice;
  const LoopForm& form = dice.pick(loop_forms);
  const std::string counter = generator.new_name('i');
  const std::string_view hint = dice.percent(55) ? "" : "[[`unroll unroll unroll dont_unroll`]] ";
  Node head = generator.expand(replace_all(replace_all(form.pattern, '?', counter), '~', hint), uint_type());

  Context context = inside(generator.context, form.is_uniform && dice.percent(60));
  context.may_break = context.may_continue = true;
  ++context.loop_depth;
  const size_t variable_count = generator.variables.size();
  generator.declare(counter, {counter, &uint_type()}, Access::read);
  generator.indices.push_back({counter, form.largest, true});
  generator.subjects.push_back({counter, &uint_type()});
  Node body = block(generator, context, 1 + dice.below(3), 6);
  generator.subjects.pop_back();
  generator.indices.pop_back();
  close_scope(generator, variable_count);
  return with_bodies(std::move(head), {std::move(body)});
}

Statement switch_statement(Generator& generator) {
  if (!may_nest(generator)) return std::nullopt;
  Dice& dice = generator.dice;
  const bool is_uniform = wants_uniform(generator);
  const bool is_on_subject = !is_uniform && generator.wants_subject(1);
  const Type& type = type_named(is_on_subject && generator.subjects.back().type == &uint_type() ? "uint" : "int");
  const char* selector = is_on_subject ? "$V" : is_uniform ? "int($N & 3u) - 1" : "int($U & 3u) - 1";
  Node head = generator.expand(std::format("switch ({}) {{\n%}}\n", selector), type);
  Context context = inside(generator.context, is_uniform);
  // Now and then every case leaves by an exit, so that nothing reaches the switch's end.
  const bool always_leaves = dice.percent(25);
  context.may_break = !always_leaves;
  std::vector<std::string_view> labels{
      "case @(-1):", "case @(0):", "case @(1):", "case @(2):", "case @(5):", "default:", "default:"};
  if (always_leaves) std::erase(labels, "default:");
  Node cases;
  for (uint32_t count = 1 + dice.below(4); count > 0; --count) {
    std::string text = always_leaves && count == 1 ? "default: " : "";
    do {
      const std::string_view label = dice.pick(labels);
      std::erase(labels, label);
      text += replace_all(label, '@', type.name) + ' ';
    } while (labels.size() > count + 1 && dice.percent(20));
    Node body = block(generator, context, dice.below(3), always_leaves ? 100 : 15);
    if (count == 1 || dice.percent(50)) body.children.push_back(as_statement({"break;\n"}));
    cases.children.push_back({text + "{\n$0}\n", {std::move(body)}, "case", ""});
  }
  return with_bodies(std::move(head), {std::move(cases)});
}

Statement carrying_construct(Generator& generator) {
  if (!may_nest(generator)) return std::nullopt;
  const Place subject = generator.subject();
  const size_t variable_count = generator.variables.size();
  Node first = generator.local_variable(*subject.type, subject.pattern);
  const Place carried = generator.variables.back().places[0];

  const Place* outer = std::exchange(generator.context.carried, &carried);
  const uint32_t outer_percent = std::exchange(generator.subject_percent, 70);
  generator.subjects.push_back(subject);
  Statement construct = generator.dice.pick(std::array{branch, loop, switch_statement, switch_statement})(generator);
  generator.subjects.pop_back();
  generator.subject_percent = outer_percent;
  generator.context.carried = outer;

  close_scope(generator, variable_count);
  if (!construct) return std::nullopt;
  return Node{.children = {std::move(first), as_statement(std::move(*construct)), observation_of(carried)}};
}

Statement many_exits(Generator& generator) {
  if (generator.context.loop_depth > 0 || !std::exchange(generator.wants_many_exits, false)) return std::nullopt;
  Dice& dice = generator.dice;
  Context context = inside(generator.context, false);
  context.may_break = context.may_continue = true;
  context.loop_depth = deepest_loops;
  context.carried = nullptr;

  std::string exit = dice.percent(50) ? "break;" : "{ $P2 += ?; break; }";
  if (context.may_return && dice.percent(40)) {
    exit = generator.result != nullptr ? std::format("return $T{{{}}}2;", generator.result->name) : "return;";
  }
  // One of 64 values, so that most runs get as far as the last steps. Only those have the body.
  const std::string start = "uint $n1 = ($U + 3u) * 0x9e3779b9u >> 26;\n";
  const std::string test = "if ($n1 == ?) " + exit + '\n';
  const uint32_t steps = nested_exits + 3 + dice.below(2);
  std::string pattern;
  if (dice.percent(50)) {
    pattern = std::format("[[unroll]] for (uint ? = 0u; ? < {}u; ?++) {{\n{}if (? >= {}u) {{\n%}}\n}}\n", steps, test,
                          nested_exits);
    pattern = replace_all(pattern, '?', generator.new_name('i'));
  } else {
    for (uint32_t step = 0; step < steps; ++step) {
      pattern += replace_all(test, '?', std::format("{}u", step)) + (step >= nested_exits ? "{\n%}\n" : "");
    }
    pattern = "do {\n" + pattern + "} while (false);\n";
  }
  Node head = generator.expand(start + pattern, uint_type(), 1);
  head.text = replace_all(head.text, '%', std::format("${}", head.children.size()));
  const int statements_left = std::exchange(generator.statements_left, 2);
  head.children.push_back(block(generator, context, 2, 0));
  generator.statements_left = statements_left - 2;
  return head;
}

}  // namespace hone::random

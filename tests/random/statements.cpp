// Statements and control flow. Each program weighs the kinds of statement differently, and leaves
// some out, since a fault that needs three of one kind hides in an even mix.
#include <fmt/format.h>

#include <array>
#include <numeric>
#include <utility>

#include "generator.h"

namespace hone::random {
namespace {

using Statement = std::optional<Node>;  // none if it cannot be written here
using Patterns = std::span<const std::string_view>;

constexpr uint32_t deepest_nesting = 4;
constexpr uint32_t deepest_loops = 2;

constexpr auto store_patterns = std::to_array<std::string_view>({
    "$P = $E;\n",
    "$P = $E;\n",
    "$P = $E;\n",
    "$P = $T;\n",
    "$P = $R;\n",
    "$P = $R;\n",
    "$P = $K;\n",
    "$P1 = $P1;\n",
    "$P1 = $T;\n$P = $R;\n$P1 = $T;\n",
    "$P1 = $T2;\n$P = $R;\n$P1 = $T2;\n",
    "@ $n1 = $P2;\n$P = $T;\n$P2 = $n1;\n",
    "@ $n1 = $P2;\n$P2 = $P3;\n$P3 = $n1;\n",
    "if ($C) $P1 = $T; else $P1 = $T;\n",
    "if ($C) $P1 = $T2; else `$P1 $P` = $T2;\n",
    "$P1 = $T;\nif ($C) $P1 = $T;\n",
});

constexpr auto update_patterns = std::to_array<std::string_view>({
    "$P `+= -= ^= |= &= *=` $E;\n",
    "$P += $R;\n",
    "$P1 = $P1 * @(3) + $R;\n",
    "$P1 = `min max`($P1, $T);\n",
    "$P`++ --`;\n",
});

constexpr auto array_patterns = std::to_array<std::string_view>({
    "for (int $n1 = 0; $n1 < `4 4 3`; $n1++) $P[$n1] = $R[`$n1 $n1 3-$n1`];\n",
    "$P1[0] = $R2[0];\n$P1[1] = $R2[1];\n$P1[2] = $R2[`2 2 1`];\n$P1[3] = $R2[3];\n",
    "@ $n1 = $R;\n$P[$X] = $U;\n$P{uint} = $n1[$X];\n",
    "@ $n1 = `$P2 $T`;\n$n1[$X] = $U;\n$P2 = $n1;\n",
    "const @ $n1 = @($K{uint}, $K{uint}, $K{uint}, $K{uint});\n$P{uint} = $n1[$X];\n",
});

constexpr auto two_result_patterns = std::to_array<std::string_view>({
    "uint $n1;\n$P = `uaddCarry usubBorrow`($U, `$U $K`, $n1);\n$P += $n1;\n",
    "uint $n1, $n2;\numulExtended($U, `$U $K`, $n1, $n2);\n$P = `$n1 $n2 $n1^$n2`;\n",
    "float $n1;\n$P = uint(int(4.0 * modf($G{float}, $n1)) + int($n1));\n",
    "int $n1;\n$P = uint(int(32.0 * frexp($F + 16.0, $n1)) + $n1);\n",
});

constexpr auto atomic_patterns = std::to_array<std::string_view>({
    "$P = atomic`Add Or And Xor Min Max Exchange`($A, $T);\n",
    "atomic`Add Or Xor Exchange`($A, $T);\n",
    "$P = atomicCompSwap($A1, `$A1 $T`, $T);\n",
    "$P = atomicLoad($A, gl_ScopeWorkgroup, `0,0 gl_StorageSemanticsBuffer,gl_SemanticsAcquire`);\n",
    "atomicStore($A, $T, gl_ScopeWorkgroup, `0,0 gl_StorageSemanticsShared,gl_SemanticsRelease`);\n",
    // Every invocation meets here, so each total takes one commutative operation and is never read.
    "`atomicAdd(results.sum atomicMax(results.largest`, $U);\n",
});

constexpr auto image_patterns = std::to_array<std::string_view>({
    "imageStore(picture, texel(own, $Y), uvec4($U));\n",
    "$P `= +=` imageLoad(picture, texel(own, $Y)).x;\n",
    "imageStore(picture, texel(own, $Y1), uvec4($U));\n$P = imageLoad(picture, texel(own, `$Y1 $Y`)).`x x y w`;\n",
    "imageStore(picture, texel(own, $Y), imageLoad(picture, texel(own, $Y)) + `0u $U`);\n",
    "$P = imageAtomic`Add Exchange`(picture, texel(own, $Y), $U);\n",
});

constexpr auto subgroup_patterns = std::to_array<std::string_view>({
    "$P = subgroup`Add Xor Max InclusiveAdd ExclusiveAdd BroadcastFirst`($U);\n",
    "$P = subgroupShuffleXor($U, `1u 3u`);\n",
    "$P = subgroupBallot($B1).x + subgroupBallotBitCount(subgroupBallot($B1));\n",
    "if (subgroup`Any All AllEqual`($B)) $P = $U;\n",
    "if (subgroupElect()) $P = $U;\n",
    "if ($B) $P1 = subgroupAdd($U2); else $P1 = subgroupAdd($U2);\n",
    "$P = subgroupAdd($U1);\nif ($B) $P = subgroupAdd($U1);\n",
    "uint $n1 = subgroupBallot($B2).x;\nif ($B) $P = `$n1 $n1+subgroupBallot($B2).x`;\n",
});

// Cells change hands among the workgroup. The Vulkan memory model wants coherent buffers for that;
// hone promises it for any, because real shaders count on it.
constexpr auto trade_patterns = std::to_array<std::string_view>({
    "barrier();\nseat = gl_LocalInvocationIndex ^ `0u 1u 9u`;\n",
    "memoryBarrier();\nbarrier();\nown = home ^ `0u 1u 9u`;\nseat = own & 15u;\n",
    "barrier();\nseat ^= 9u;\n$P = $U;\nbarrier();\nseat ^= 9u;\n",
});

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

const Type& uint_type() { return type_named("uint"); }

Node as_statement(Node node) {
  node.sort = "statement";
  node.simplest = "";
  return node;
}

// Puts `bodies` in the places of the '%' signs of a node that has been expanded.
Node with_bodies(Node node, std::vector<Node> bodies) {
  for (Node& body : bodies) {
    node.text.replace(node.text.find('%'), 1, fmt::format("${}", node.children.size()));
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

Node block(Generator& generator, Context context, uint32_t count, uint32_t exit_chance) {
  const Context outer = std::exchange(generator.context, context);
  const size_t variable_count = generator.variables.size();
  Node node = generator.statements(count);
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

Statement branch(Generator& generator) {
  if (!may_nest(generator)) return std::nullopt;
  Dice& dice = generator.dice;
  const bool is_uniform = wants_uniform(generator);
  const bool has_else = dice.percent(50);
  const std::string pattern =
      fmt::format("{}if ({}) {{\n%}}{}\n", dice.percent(8) ? "[[`flatten dont_flatten`]] " : "",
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
  std::string pattern;
  for (const char character : form.pattern) {
    pattern += character == '?' ? counter : character == '~' ? std::string(hint) : std::string{character};
  }
  Node head = generator.expand(pattern, uint_type());

  Context context = inside(generator.context, form.is_uniform && dice.percent(60));
  context.may_break = context.may_continue = true;
  ++context.loop_depth;
  const size_t variable_count = generator.variables.size();
  generator.declare(counter, {counter, &uint_type()}, Access::read);
  generator.indices.push_back({counter, form.largest, true});
  Node body = block(generator, context, 1 + dice.below(3), 6);
  generator.indices.pop_back();
  close_scope(generator, variable_count);
  return with_bodies(std::move(head), {std::move(body)});
}

Statement switch_statement(Generator& generator) {
  if (!may_nest(generator)) return std::nullopt;
  Dice& dice = generator.dice;
  const bool is_uniform = wants_uniform(generator);
  Node head =
      generator.expand(fmt::format("switch (int({} & 3u) - 1) {{\n%}}\n", is_uniform ? "$N" : "$U"), uint_type());
  Context context = inside(generator.context, is_uniform);
  // Now and then every case leaves by an exit, so that nothing reaches the switch's end.
  const bool always_leaves = dice.percent(25);
  context.may_break = !always_leaves;
  std::vector<std::string_view> labels{"case -1:", "case 0:", "case 1:", "case 2:", "case 5:", "default:", "default:"};
  if (always_leaves) std::erase(labels, "default:");
  Node cases;
  for (uint32_t count = 1 + dice.below(4); count > 0; --count) {
    std::string text = always_leaves && count == 1 ? "default: " : "";
    do {
      const std::string_view label = dice.pick(labels);
      std::erase(labels, label);
      text += std::string(label) + ' ';
    } while (labels.size() > count + 1 && dice.percent(20));
    Node body = block(generator, context, dice.below(3), always_leaves ? 100 : 15);
    if (count == 1 || dice.percent(60)) body.children.push_back(as_statement({"break;\n"}));
    cases.children.push_back({text + "{\n$0}\n", {std::move(body)}, "case", ""});
  }
  return with_bodies(std::move(head), {std::move(cases)});
}

Statement from_patterns(Generator& generator, Patterns patterns, const Type& type, Access access = Access::write) {
  if (!generator.has_place(type, access)) return std::nullopt;
  return generator.expand(generator.dice.pick(patterns), type, 1 + static_cast<int>(generator.dice.below(3)));
}

const Type& favourite_type(Generator& generator) { return *generator.dice.pick(generator.palette); }

Statement store(Generator& generator) { return from_patterns(generator, store_patterns, favourite_type(generator)); }

Statement copy(Generator& generator) {
  const Type& type = *generator.dice.pick(generator.dice.pick(generator.variables).places).type;
  return type.lanes == 1 ? std::nullopt : from_patterns(generator, store_patterns, type);
}

Statement update(Generator& generator) {
  const Type& type = favourite_type(generator);
  return type.is_integer() ? from_patterns(generator, update_patterns, type) : std::nullopt;
}

Statement array(Generator& generator) { return from_patterns(generator, array_patterns, type_named("uint[4]")); }
Statement two_results(Generator& generator) { return from_patterns(generator, two_result_patterns, uint_type()); }
Statement atomic(Generator& generator) {
  return from_patterns(generator, atomic_patterns, uint_type(), Access::atomic);
}
Statement declaration(Generator& generator) { return generator.local_variable(favourite_type(generator)); }
Statement observe(Generator& generator) { return generator.observation(30); }

Statement image(Generator& generator) {
  return generator.has_image ? from_patterns(generator, image_patterns, uint_type()) : std::nullopt;
}

Statement subgroup(Generator& generator) {
  if (!generator.has_subgroups || !generator.context.is_converged) return std::nullopt;
  return from_patterns(generator, subgroup_patterns, uint_type());
}

Statement barrier(Generator& generator) {
  if (generator.context.is_converged) return from_patterns(generator, trade_patterns, uint_type());
  if (generator.dice.percent(70)) return std::nullopt;
  if (!generator.is_team && generator.dice.percent(50)) return Node{"barrier();\n"};
  return generator.expand("memoryBarrier`() Buffer() Shared()`;\n", uint_type());
}

Statement move_index(Generator& generator) {
  const Index& index = generator.dice.pick(generator.indices);
  if (index.is_counter) return std::nullopt;
  return generator.expand(fmt::format("{0} = `$U ({0}+1u)` % {1}u;\n", index.name, index.largest + 1), uint_type());
}

Statement move_address(Generator& generator) {
  if (!generator.has_addresses) return std::nullopt;
  return generator.expand("`near far` = `window(own,$X) window(own,$X) ($B?near:far)`;\n", uint_type());
}

Statement call_statement(Generator& generator) {
  std::optional<Node> call = generator.call(nullptr);
  if (!call) return std::nullopt;
  return Node{"$0;\n", {*call}};
}

struct StatementKind {
  Statement (*write)(Generator&);
  uint32_t weight;
};

constexpr auto statement_kinds = std::to_array<StatementKind>({
    {store, 20},
    {update, 10},
    {copy, 8},
    {array, 3},
    {declaration, 6},
    {observe, 6},
    {branch, 12},
    {loop, 10},
    {switch_statement, 3},
    {early_exit, 6},
    {call_statement, 8},
    {move_index, 2},
    {move_address, 3},
    {two_results, 1},
    {atomic, 2},
    {image, 10},
    {subgroup, 6},
    {barrier, 8},
});

}  // namespace

void Generator::choose_statement_weights() {
  for (const StatementKind& kind : statement_kinds) {
    statement_weights.push_back(kind.weight * dice.pick(std::array{0U, 1U, 1U, 1U, 3U}));
  }
  // A plain store can always be written.
  statement_weights[0] = std::max(statement_weights[0], statement_kinds[0].weight / 2);
}

Node Generator::statement() {
  --statements_left;
  for (;;) {
    uint32_t roll = dice.below(std::reduce(statement_weights.begin(), statement_weights.end()));
    size_t kind = 0;
    while (roll >= statement_weights[kind]) roll -= statement_weights[kind++];
    if (Statement node = statement_kinds.at(kind).write(*this)) return as_statement(std::move(*node));
  }
}

Node Generator::statements(uint32_t count) {
  Node list = as_statement({});
  // A construct that the budget runs out in still gets a body.
  for (; count > 0 && (list.children.empty() || statements_left > 0); --count) list.children.push_back(statement());
  return list;
}

Node Generator::local_variable(const Type& type) {
  const std::string name = new_name('v');
  // The compiler folds literals itself; a constant reaches the optimizer's rules through a variable.
  Node node = expand(fmt::format("@ {} = `$K $T $T $E`;\n", name), type);
  declare(name, {name, &type}, Access::write);
  return as_statement(std::move(node));
}

Node Generator::observation(uint32_t chance) {
  Node terms;
  for (const Variable& variable : variables) {
    // A few numbers of each aggregate.
    const size_t samples = variable.is_output ? 0 : std::min<size_t>(variable.places.size(), 3);
    for (size_t sample = 0; sample < samples; ++sample) {
      if (!dice.percent(chance)) continue;
      const Place* place = &dice.pick(variable.places);
      while (place->type->lanes != 1) place = &dice.pick(variable.places);
      const char* narrowed = place->type->kind == Kind::floating ? "int({})"
                             : place->type->width == 64          ? "uint64_t({}) % 0xfffffffbul"
                                                                 : "{}";
      const std::string number = fmt::format(fmt::runtime(narrowed), place->pattern);
      terms.children.push_back(
          expand(fmt::format(" + uint({}) * {}u", number, 2 * terms.children.size() + 3), uint_type(), 0));
      terms.children.back().simplest = "";
    }
  }
  return as_statement({"results.digest[home] = results.digest[home] * 31u$0;\n", {std::move(terms)}});
}

std::optional<Node> Generator::call(const Type* wanted) {
  if (functions.empty() || context.loop_depth == deepest_loops || statements_left < 0) return std::nullopt;
  const Function& function = dice.pick(functions);
  if (function.needs_convergence && !context.is_converged) return std::nullopt;
  if (wanted != nullptr && (function.result == nullptr || wanted->kind > Kind::signed_integer)) return std::nullopt;
  if (!std::ranges::all_of(function.written_types, [&](const Type* type) { return has_place(*type, Access::write); })) {
    return std::nullopt;
  }
  statements_left -= static_cast<int>(function.size / 2);
  if (wanted == nullptr) return expand(function.call, uint_type());
  const Type& given = *function.result;
  if (given.kind == Kind::aggregate) {
    if (given.name != "Pair") return std::nullopt;
    return expand(fmt::format("@({}.x)", function.call), *wanted);
  }
  return expand(fmt::format("@(int({}{}))", function.call, given.lanes > 1 ? ".y" : ""), *wanted);
}

}  // namespace hone::random

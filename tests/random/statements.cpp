// Statements, and the choice among them. Each program weighs the kinds of statement differently, and leaves
// some out, since a fault that needs three of one kind hides in an even mix.

#include <array>
#include <format>
#include <numeric>

#include "control_flow.h"

namespace hone::random {
namespace {

using Patterns = std::span<const std::string_view>;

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
    "@ $n1 = `arguments.n $K $R`;\n`$n1[$X] $P{uint}` = $U;\n$P{uint} += $n1[$X];\n",
    "@ $n1 = @($R2[0], $R2[1], $R2[`2 2 1`], $R2[3]);\n$P{uint} = $U;\n$P{uint} += $n1[$X];\n",
    "@ $n1;\nfor (int $n2 = 0; $n2 < 4; $n2++) $n1[$n2] = `$R[$n2] $R[3-$n2] uint($n2*$n2)`;\n$P{uint} += $n1[$X];\n",
    "Pair $n1[2] = `$K{Pair[2]} $T{Pair[2]}`;\n$P{uint} = $U;\n$P{uint} += $n1[$Y].x;\n",
});

// An index that may be out of range, and may become a constant; a test that keeps it in range; and an
// access under that test, which '?' stands for. The optimizer cannot know `least` and `most`.
constexpr auto wild_index_patterns = std::to_array<std::string_view>({
    // Not far out of range: lavapipe may load through an address in an arm that no invocation takes.
    "int $n1 = clamp($V{int}, -2, 5) `+ -` `0 1 2`;\n",
    "int $n1 = `-2 -1 2 4 int($N)-2`;\n",
    "for (int $n1 = -1; $n1 < `1 2`; $n1++) ",
    "for (int $n1 = 3; $n1 < 5; $n1++) ",
});

constexpr auto range_test_patterns = std::to_array<std::string_view>({
    "uint($n1) < 4u",
    "$n1 >= `0 least least` && $n1 <= `3 most`",
    "!($n1 > `3 most` || $n1 < `0 least least`)",
});

constexpr auto guarded_access_patterns = std::to_array<std::string_view>({
    "if (?) $P[$n1] `= +=` $U;\n",
    "if (?) $P{uint} += `$R $T $K $T{uvec4}`[$n1];\n",
    "$P{uint} += ? ? $R[$n1] : $U;\n",
    "if (? && $R[$n1] > $U) $P{uint}++;\n",
});

// Operations that are undefined on the paths that skip them.
constexpr auto guarded_operation_patterns = std::to_array<std::string_view>({
    "uint $n1 = `$V $U`;\nif ($n1 `!= >` 0u) $P = $U `/ %` $n1;\n",
    "uint $n1 = `$V-1u $U`;\nif ($n1 < 32u && (($U >> $n1) & 1u) != 0u) $P = $U << $n1;\n",
    "int $n1 = $V{int} - 1;\n$P = $n1 > 0 ? uint($T{int} / $n1) : $U;\n",
});

// Loads, stores and conversions are all that a storage capability allows. '?' is the 32-bit type.
constexpr auto stored_only_patterns = std::to_array<std::string_view>({
    "$P = @($T{?});\n",
    "$P{?} += ?($R);\n",
    "$P = $R;\n",
    "if ($B) $P1 = $R; else $P1 = `$R @($T{?})`;\n$P = $P1;\n",
    "$P1 = @($T{?});\nif ($B) $P1 = $R;\n$P{?} += ?($P1);\n",
    "for (uint $n1 = 0u; $n1 < `2u ($N&3u)`; $n1++) $P2 = `$R @(?($P2)+?($n1))`;\n$P = $P2;\n",
    "for (uint $n1 = 0u;; $n1++) {\n$P2 = $R;\nif ($n1 >= `2u ($N&3u)`) break;\n$P{uint} += $U;\n}\n$P = $P2;\n",
});

// Their type is a column's.
constexpr auto matrix_patterns = std::to_array<std::string_view>({
    "$P = $R;\n",
    "$P = $R.yx;\n",
    "$P = $T;\n",
    "$P{uint} += uint(int(dot($R, vec2(1.0, 32.0))));\n",
    "$P{mat2} = `$R{mat2} transpose($R{mat2}) $T{mat2}`;\n",
    "$P{mat4x2}[$X] = $R{mat2}[$Y];\n",
    "$P{float} = $R{float};\n",
});

constexpr auto specialization_patterns = std::to_array<std::string_view>({
    "uint $n1[tuning + 1u];\nfor (uint $n2 = 0u; $n2 <= tuning; $n2++) $n1[$n2] = $U + $n2;\n"
    "$P += $n1[`0 tuning $U%(tuning+1u)`];\n",
    "$P += `tuning+1u tuning*tuning 7u>>tuning uint(int(tuning)-2>>1) uvec2(tuning,5u).yx.y`;\n",
    "$P = `toggle !toggle tuning>1u toggle&&tuning!=2u` ? `$U tuning` : `$U 3u`;\n",
    "for (uint $n1 = 0u; $n1 < tuning; $n1++) $P += $U + $n1;\n",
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

Statement from_patterns(Generator& generator, Patterns patterns, const Type& type, Access access = Access::write) {
  if (!generator.has_place(type, access)) return std::nullopt;
  return generator.expand(generator.dice.pick(patterns), type, 1 + static_cast<int>(generator.dice.below(3)));
}

const Type& favourite_type(Generator& generator) { return *generator.dice.pick(generator.palette); }

const Type& any_place_type(Generator& generator) {
  return *generator.dice.pick(generator.dice.pick(generator.variables).places).type;
}

Statement store(Generator& generator) { return from_patterns(generator, store_patterns, favourite_type(generator)); }

Statement copy(Generator& generator) {
  const Type& type = any_place_type(generator);
  return type.lanes == 1 ? std::nullopt : from_patterns(generator, store_patterns, type);
}

Statement update(Generator& generator) {
  const Type& type = favourite_type(generator);
  return type.is_integer() ? from_patterns(generator, update_patterns, type) : std::nullopt;
}

Statement array(Generator& generator) { return from_patterns(generator, array_patterns, type_named("uint[4]")); }
Statement guarded(Generator& generator) {
  Dice& dice = generator.dice;
  if (dice.percent(25)) return from_patterns(generator, guarded_operation_patterns, uint_type());
  std::string pattern(dice.pick(wild_index_patterns));
  pattern += dice.pick(guarded_access_patterns);
  pattern.replace(pattern.find('?'), 1, dice.pick(range_test_patterns));
  return generator.expand(pattern, type_named("uint[4]"), 1);
}

Statement stored_only(Generator& generator) {
  const Type* type = generator.stored_only;
  if (type == nullptr) return std::nullopt;
  const char* wide = type->kind == Kind::signed_integer ? "int" : "uint";
  return generator.expand(replace_all(generator.dice.pick(stored_only_patterns), '?', wide), *type, 1);
}

Statement matrix(Generator& generator) {
  return generator.has_matrices ? from_patterns(generator, matrix_patterns, type_named("vec2")) : std::nullopt;
}

Statement specialized(Generator& generator) {
  return generator.has_constants ? from_patterns(generator, specialization_patterns, uint_type()) : std::nullopt;
}

// A local copy, which later statements index while its source changes.
Statement snapshot(Generator& generator) {
  const Type& type = any_place_type(generator);
  return type.kind == Kind::aggregate ? Statement(generator.local_variable(type, "$R")) : std::nullopt;
}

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
  return generator.expand(std::format("{0} = `$U ({0}+1u)` % {1}u;\n", index.name, index.largest + 1), uint_type());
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
    {store, 20},      {update, 10},          {copy, 8},
    {array, 4},       {snapshot, 6},         {guarded, 4},
    {matrix, 40},     {stored_only, 30},     {specialized, 6},
    {declaration, 6}, {observe, 6},          {branch, 12},
    {loop, 10},       {switch_statement, 3}, {carrying_construct, 6},
    {many_exits, 20}, {early_exit, 6},       {call_statement, 8},
    {move_index, 2},  {move_address, 3},     {two_results, 1},
    {atomic, 2},      {image, 10},           {subgroup, 6},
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

Node Generator::local_variable(const Type& type, std::string_view value) {
  const std::string name = new_name('v');
  Node node = expand(std::format("@ {} = {};\n", name, value), type);
  declare(name, {name, &type}, Access::write);
  return as_statement(std::move(node));
}

Node Generator::new_subject() {
  const Type* type = dice.pick(palette);
  if (!type->is_integer() || type->lanes != 1) type = &type_named("bool");
  const std::string name = new_name('k');
  const char* value = type->is_integer() ? "`@($R{uint}&3u) @($U&7u) @($R{uint}&7u)-@(2) @($R{uint})`" : "$B";
  Node node = expand(std::format("@ {} = {};\n", name, value), *type);
  subjects.push_back({name, type});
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
      const std::string number = std::vformat(narrowed, std::make_format_args(place->pattern));
      terms.children.push_back(
          expand(std::format(" + uint({}) * {}u", number, 2 * terms.children.size() + 3), uint_type(), 0));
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
    return expand(std::format("@({}.x)", function.call), *wanted);
  }
  return expand(std::format("@(int({}{}))", function.call, given.lanes > 1 ? ".y" : ""), *wanted);
}

}  // namespace hone::random

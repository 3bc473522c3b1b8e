// Expressions and places. The patterns are the shapes that algebraic rules look for and their near
// misses; recent places and values come back often, so that accesses collide and values repeat.

#include <array>
#include <cctype>
#include <format>
#include <map>
#include <stdexcept>
#include <utility>

#include "generator.h"

namespace hone::random {
namespace {

using Patterns = std::span<const std::string_view>;

constexpr auto integer_patterns = std::to_array<std::string_view>({
    "($T `+ - * & | ^` $T)",
    "($T `+ - ^` $T)",
    "($T `+ - * & | ^` $K)",
    "($T `+ - * & | ^` $K)",
    "($K `+ - * & | ^` $T)",
    "(`- ~`$T)",
    "(`- ~`(`- ~`$T))",
    "((`- ~`$T) `+ - * & | ^` `$T $K (-$T) (~$T)`)",
    "($T1 `+ - * & | ^` `$T1 (~$T1) (-$T1)`)",
    "(($T `+ - * & | ^` $T1) `+ - * & | ^` $T1)",
    "($T1 `+ - & | ^` ($T1 `+ - & | ^` $T))",
    "(($T `+ - * & | ^` $K) `+ - * & | ^` $K)",
    "(($T `+ -` $K) `+ -` $K)",
    "(($K - $T) `+ - *` $K)",
    "(($T1 `* & |` $K) `+ - | ^` ($T1 `* & |` $K))",
    "(($T & $K1) `| ^ +` ($T & ~$K1))",
    "($T `<< >>` $S)",
    "($T `<< >>` ($U & #u))",
    "(($T `<< >>` $S) `<< >>` $S)",
    "(($T `<< >>` $S1) `<< >>` $S1)",
    "(($T `<< >>` $S) `& | * +` $K)",
    "(($T `& | * +` $K) `<< >>` $S)",
    "(($T << $S) `| + ^` ($T `>>$S &$M`))",
    "($T / $D)",
    "(($T `* & +` $D1) / `$D1 $D`)",
    "($T / (($T & @(15)) + @(1)))",
    "(($T & $M) % `@(1) @(2) @(3) @(8) @(64) (($T&@(7))+@(1))`)",
    "`min max`($T, `$T $K`)",
    "`min max`(`min max`($T1, $K), `$K $T1`)",
    "clamp($T, @(`0 1 2`), @(`2 7 100`))",
    "($B ? `$T $K` : `$T $K`)",
    "($B1 ? ($B1 ? $T : $T) : $T)",
    "@($I)",
    "@($I)",
    "(@($I) `& >> +` `@(1) @(7)`)",
    "@($B)",
    "@(`bitCount findLSB findMSB bitfieldReverse`(`$U $T{int}`))",
    "@(bitfieldExtract(`$U $T{int}`, `0 1 8 16 int($U&15u)`, `0 1 8 16`))",
    "@(bitfieldInsert($U, $U, `0 4 16`, `0 1 8 16`))",
});

constexpr auto unsigned_patterns = std::to_array<std::string_view>({
    "($T % $D)",
    "(($T `* <<` `@(2) @(4)`) % `@(2) @(4) @(16)`)",
    "(($T1 / $D2) * $D2 + $T1 % $D2)",
});

constexpr auto signed_patterns = std::to_array<std::string_view>({"`abs sign`($T)", "abs(`- abs`($T))"});

// For integers of any type, in programs that have the types that they mention.
constexpr auto float_to_integer_patterns = std::to_array<std::string_view>({
    "@(int($H{float} * 16.0))",
    "@(int($F))",
    "@(floatBitsToUint($F + 16.0))",
    "@(packHalf2x16($T{vec2} + 16.0))",
});

constexpr auto bitcast_patterns = std::to_array<std::string_view>({
    "@(pack64($T{uvec2}) >> `0 16 32`)",
    "@(unpack32($T{uint64_t}).`x y`)",
    "@(pack32(`$T{u8vec4} $T{i16vec2} unpack8($U).wzyx unpack16($U)`))",
    "@(unpack`8 16`($U).`x y`)",
});

// Their type is that of what they compare.
constexpr auto comparison_patterns = std::to_array<std::string_view>({
    "($T `< <= > >= == !=` $T)",
    "($T `< <= > >=` $T)",
    "($T `< <= > >= == !=` $K)",
    "($K `< <= > >= == !=` $T)",
    "($T1 `< <= > >= == !=` $T1)",
    "(($T & @(`1 2 3 4`)) `== !=` @(0))",
    "(($T & @(`1 2 3 4`)) `== !=` @(0))",
    "(($T `+ - & | ^` $K) `< <= > >= == !=` $K)",
    "(($T `>> <<` $S) `< <= > >= == !=` $K)",
    "(($T1 `+ - ^` `$T $K`) `< >= == !=` `$T1 @(0)`)",
    "(($T1 `< <= ==` $K) `&& ||` ($T1 `> >= !=` $K))",
    "(($T1 `< <= ==` $T2) `&& || ^^` ($T2 `< <= !=` $T1))",
    "(($B ? $K : $K) `== != <` $K)",
    "(@($I) `< <= > >= == !=` $K)",
});

// '?' is a subject. Its values and these constants are few, so one test often repeats, implies or contradicts another.
constexpr auto subject_test_patterns = std::to_array<std::string_view>({
    "(? `== !=` @(`0 1 2 3`))",
    "(? `< <= > >=` @(`0 1 2 3 4`))",
    "(@(`-1 0 1 2 3`) `< <= > >= == !=` ?)",
    "(? `< <= > >= == !=` $V)",
    "((? `+ - & >>` @(`1 2`)) `< >= == !=` @(`0 1 2`))",
    "($V{int} `< >=` `0 2`)",
    "($V{uint} `< >=` `2u 4u`)",
    "(? `> >=` @(`0 1`) `&& ||` ? `< <= !=` @(`2 3`))",
});

constexpr auto vector_comparison_patterns = std::to_array<std::string_view>({
    "`any all`(`lessThan greaterThanEqual equal notEqual`($T, $T))",
    "`any all`(not(`lessThanEqual greaterThan`($T, $K)))",
    "($T `== !=` $T)",
});

constexpr auto logic_patterns = std::to_array<std::string_view>({
    "(!$B)",
    "($B `&& ||` $B)",
    "($B `^^ == !=` $B)",
    "($B1 `&& || ^^` (`$B1 !$B1` `&& ||` $B))",
    "(!($B `&& ||` `$B !$B`))",
    "($B ? `$B true false` : `$B true false`)",
    "($T{Pair} `== !=` $T{Pair})",
});

constexpr auto vector_patterns = std::to_array<std::string_view>({
    "@($e)",
    "mix($T, $T, `lessThan equal`($T, $T))",
    "($T `+ * &` $e)",
});

// A stored float is a whole number from -15 to 15. Two steps on such numbers are exact in 24 bits.
constexpr auto stored_float_patterns = std::to_array<std::string_view>({
    "clamp(`floor ceil trunc roundEven`($H), -15.0, 15.0)",
    "(mod(floor($H), 16.0) - 8.0)",
    "(mod(floor($G), 16.0) - 8.0)",
    "@(int($U & 15u) - 7)",
    "@(`$B $U&7u`)",
    "`- abs sign`($T)",
    "`min max step`($T, $T)",
    "($B ? $T : $T)",
    "@(`float16_t double`($F))",
    "@(clamp(float(`float16_t($F)*float16_t($F) double($F)-double($F)`), -15.0, 15.0))",
});

// '?' stands for the step before.
constexpr auto float_step_patterns = std::to_array<std::string_view>({
    "(? `+ - *` ?)",
    "(? `+ - *` ?)",
    "(? `+ - *` `0.0 1.0 -1.0 2.0 0.5`)",
    "(`0.0 1.0 -1.0` `+ - *` ?)",
    "(? / `1.0 -1.0 2.0 4.0`)",
    "(?1 `+ - *` ?1)",
    "(-(`- abs`(?)))",
    "fma(?, ?, ?)",
    "mix(?, ?, `0.0 1.0 0.5`)",
    "@(dot(`$T{vec2} $T{mat2}[$Y]`, $T{vec2}))",
    "@(`$T{mat2}*$T{vec2} $T{vec2}*$T{mat2} ($T{vec2}*$T{mat4x2}).wy`)",
});

constexpr size_t recent_count = 6;

void remember(std::vector<Recent>& recent, Recent item) {
  if (recent.size() == recent_count) recent.erase(recent.begin());
  recent.push_back(std::move(item));
}

std::optional<Node> recall(Dice& dice, const std::vector<Recent>& recent, const Type& type, Access access) {
  std::vector<const Node*> fitting;
  for (const Recent& item : recent) {
    if (item.type == &type && item.access >= access) fitting.push_back(&item.node);
  }
  if (fitting.empty()) return std::nullopt;
  return *dice.pick(fitting);
}

std::string integer_literal(const Type& type, uint64_t bits) {
  bits &= ~uint64_t{0} >> (64 - type.width);
  std::string digits = bits < 256 ? std::format("{}u", bits) : std::format("{:#x}u{}", bits, bits >> 32 ? "l" : "");
  return type.name == "uint" ? digits : std::format("{}({})", type.name, digits);
}

uint64_t notable_integer(Dice& dice, uint32_t width) {
  const uint64_t power = uint64_t{1} << dice.below(width);
  const uint64_t sign = uint64_t{1} << (width - 1);
  const uint64_t small = dice.below(10);
  const std::array<uint64_t, 16> choices{0,         0,         1,     1,     ~uint64_t{0}, small, small, 0 - small,
                                         power - 1, 0 - power, power, power, sign - 1,     sign,  0xff,  dice.bits()};
  return dice.pick(choices);
}

// Neither 0 nor, since the least integer cannot be divided by it, -1.
uint64_t divisor(Dice& dice, const Type& type) {
  const uint64_t all_ones = ~uint64_t{0} >> (64 - type.width);
  const uint64_t bits = notable_integer(dice, type.width) & all_ones;
  return bits == 0 || (bits == all_ones && type.kind == Kind::signed_integer) ? 4 : bits;
}

Node as_value(Node node, const Type& type) {
  node.sort = type.name;
  node.simplest = simplest_value(type);
  return node;
}

bool favours(const Generator& generator, bool (*predicate)(const Type*)) {
  return std::ranges::any_of(generator.palette, predicate);
}

const Type& integer_type(Generator& generator, uint32_t lanes) {
  std::vector<const Type*> fitting;
  for (const Type* type : generator.palette) {
    if (type->is_integer() && type->lanes == lanes) fitting.push_back(type);
  }
  if (fitting.empty()) return type_named(lanes == 2 ? "uvec2" : "uvec4");
  return *generator.dice.pick(fitting);
}

Node place(Generator& generator, const Type& type, Access access, int depth) {
  Dice& dice = generator.dice;
  if (dice.percent(45)) {
    if (std::optional<Node> again = recall(dice, generator.recent_places, type, access)) return *again;
  }
  std::vector<const Variable*> variables;
  for (const Variable& variable : generator.variables) {
    const bool has_type = std::ranges::contains(variable.places, &type, &Place::type);
    if (has_type && variable.access >= access) variables.push_back(&variable);
  }
  const Variable& variable = *dice.pick(variables);
  const Place* chosen = &dice.pick(variable.places);
  while (chosen->type != &type) chosen = &dice.pick(variable.places);
  Node node = generator.expand(chosen->pattern, type, depth);
  remember(generator.recent_places, {node, &type, variable.access});
  return node;
}

Node index(Generator& generator, uint32_t largest, int depth) {
  Dice& dice = generator.dice;
  std::string pattern = std::to_string(dice.below(largest + 1));
  if (depth > -2 && dice.percent(15)) {
    pattern = std::format("$U & {}u", largest);
  } else if (!generator.indices.empty() && dice.percent(55)) {
    const Index& base = dice.percent(50) ? generator.indices.back() : dice.pick(generator.indices);
    if (base.largest > largest) {
      pattern = std::format("`{0} ({0}+1u)` & {1}u", base.name, largest);
    } else if (const uint32_t offset = dice.below(largest - base.largest + 1); offset != 0) {
      pattern = std::format("{} + {}u", base.name, offset);
    } else {
      pattern = dice.percent(85) ? base.name : std::format("{}u - {}", largest, base.name);
    }
  }
  Node node = generator.expand(pattern, type_named("uint"), std::min(depth, 0));
  node.simplest = "0";
  return node;
}

Node float_step(Generator& generator, const Type& type, char letter, int depth) {
  const std::string pattern = replace_all(generator.dice.pick(float_step_patterns), '?', letter == 'H' ? "$G" : "$T");
  Node node = generator.expand(pattern, type, depth);
  node.simplest = simplest_value(type);
  return node;
}

Node subject_value(Generator& generator, const Type& type) {
  const Place subject = generator.subject();
  return {subject.type == &type ? subject.pattern : std::format("{}({})", type.name, subject.pattern)};
}

Node subject_test(Generator& generator) {
  const Place subject = generator.subject();
  const std::string_view pattern = subject.type->is_integer() ? generator.dice.pick(subject_test_patterns) : "`? (!?)`";
  return generator.expand(replace_all(pattern, '?', subject.pattern), *subject.type);
}

Node leaf(Generator& generator, const Type& type, int depth) {
  if (type.lanes == 1 && type.is_integer() && generator.wants_subject(3)) return subject_value(generator, type);
  if (generator.has_place(type, Access::read) && generator.dice.percent(type.kind == Kind::aggregate ? 95 : 85)) {
    return place(generator, type, Access::read, depth);
  }
  if (type.kind == Kind::aggregate) return generator.expand(type.constructor, type, depth);
  if (depth < -2 || generator.dice.percent(35)) return {generator.constant(type)};
  if (type.kind == Kind::boolean) return generator.expand("(($U & `1u 2u 4u`) `== !=` 0u)", type, depth);
  return generator.expand(type.kind == Kind::floating ? "@($U & 7u)" : "@($U)", type, depth);
}

Node condition(Generator& generator, int depth) {
  Dice& dice = generator.dice;
  const Type& type = *dice.pick(generator.palette);
  if (type.kind == Kind::floating) return generator.expand("($G `< <= > >= == !=` $G)", type_named("float"), depth);
  if (!type.is_integer() || dice.percent(20)) return generator.expand(dice.pick(logic_patterns), type, depth);
  return generator.expand(dice.pick(type.lanes == 1 ? Patterns(comparison_patterns) : vector_comparison_patterns), type,
                          depth);
}

std::string_view operation(Generator& generator, const Type& type) {
  Dice& dice = generator.dice;
  if (type.name == "mat2" && dice.percent(40)) return "`transpose($T) @($T{mat4x2}) (-$T)`";
  if (type.kind == Kind::aggregate) return dice.percent(75) ? type.constructor : "($B ? $T : $T)";
  if (type.lanes > 1 && dice.percent(30)) return type.constructor;
  if (type.kind == Kind::floating) return dice.pick(stored_float_patterns);
  if (type.lanes > 1 && dice.percent(25)) return dice.pick(vector_patterns);
  if (type.lanes == 2 && dice.percent(15)) return "`$T @($T{uvec4}.zx)`.`yx xx xy`";
  if (type.lanes == 4 && dice.percent(15)) return "$T.`wzyx xxyy yzwx xyzw`";
  if (type.name == "uint" && dice.percent(6)) return "`$T{uvec4}[$X] $T{uvec4}.z $T{Pair}.x $T{uint[4]}[$X]`";
  if (dice.percent(8))
    return dice.pick(type.kind == Kind::signed_integer ? Patterns(signed_patterns) : unsigned_patterns);
  if (favours(generator, [](const Type* each) { return each->kind == Kind::floating; }) && dice.percent(15)) {
    return dice.pick(float_to_integer_patterns);
  }
  if (favours(generator, [](const Type* each) { return each->is_integer() && each->width != 32; }) && dice.percent(5)) {
    return dice.pick(bitcast_patterns);
  }
  return dice.pick(integer_patterns);
}

Node with_effects(Generator& generator, const Type& type, int depth) {
  if (generator.dice.percent(30)) {
    // Only some invocations reach the far side of a short circuit.
    const bool was_converged = std::exchange(generator.context.is_converged, false);
    std::optional<Node> call = generator.call(&type);
    generator.context.is_converged = was_converged;
    if (call) return as_value(*call, type);
  }
  if (!generator.dice.percent(12) || !generator.has_place(type_named("uint"), Access::write)) {
    return generator.expression(type, depth);
  }
  std::string_view pattern = "($B ? $E : ($P{uint}++, $T))";
  if (type.kind == Kind::boolean) pattern = "($C `&& ||` `$C ($P{uint}++>$U) (($P{uint}=$U)>$U)`)";
  if (type.is_integer() && generator.dice.percent(50)) pattern = "($T + @(`$P{uint}++ --$P{uint}`) + $T)";
  return as_value(generator.expand(pattern, type, depth), type);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find(separator, start);
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

// Replaces each choice between backticks.
std::string choose(Dice& dice, std::string_view pattern) {
  std::string chosen;
  bool is_choice = false;
  for (const std::string_view piece : split(pattern, '`')) {
    chosen += is_choice ? dice.pick(split(piece, ' ')) : piece;
    is_choice = !is_choice;
  }
  return chosen;
}

}  // namespace

std::string Generator::constant(const Type& type) {
  if (type.kind == Kind::boolean) return dice.percent(50) ? "true" : "false";
  if (type.kind == Kind::aggregate) {
    return dice.percent(30) ? simplest_value(type) : construct(type, [&](const Type& each) { return constant(each); });
  }
  if (type.lanes > 1) {
    std::string lanes = constant(type_named(type.scalar));
    const bool is_splat = dice.percent(60);
    for (uint32_t lane = 1; lane < type.lanes && !is_splat; ++lane) lanes += ", " + constant(type_named(type.scalar));
    return std::format("{}({})", type.name, lanes);
  }
  if (type.kind == Kind::floating) return std::format("({}.0)", static_cast<int>(dice.below(9)) - 3);
  return integer_literal(type, notable_integer(dice, type.width));
}

Node Generator::expression(const Type& type, int depth) {
  if (type.kind == Kind::boolean && wants_subject(1)) return as_value(subject_test(*this), type);
  if (depth >= 0 && dice.percent(type.kind == Kind::boolean ? 30 : 10)) {
    if (std::optional<Node> again = recall(dice, recent_values, type, Access::read)) {
      return type.kind == Kind::boolean && dice.percent(40) ? as_value({"(!$0)", {*again}}, type) : *again;
    }
  }
  if (depth <= 0 || dice.percent(type.kind == Kind::aggregate ? 70 : type.kind == Kind::boolean ? 10 : 35)) {
    return as_value(leaf(*this, type, depth), type);
  }
  Node node = type.kind == Kind::boolean ? condition(*this, depth) : expand(operation(*this, type), type, depth);
  node = as_value(std::move(node), type);
  remember(recent_values, {node, &type, Access::read});
  return node;
}

Node Generator::hole(char letter, const Type& type, int depth) {
  switch (letter) {
    case 'T': return expression(type, depth);
    case 'e': return expression(type_named(type.scalar), depth);
    case 'U': return expression(type_named("uint"), depth);
    case 'B': return expression(type_named("bool"), depth);
    case 'F': return expression(type_named("float"), depth);
    case 'I': return expression(integer_type(*this, type.lanes), depth);
    case 'E': return with_effects(*this, type, depth);
    case 'C': return with_effects(*this, type_named("bool"), depth);
    case 'G':
    case 'H': return float_step(*this, type, letter, depth);
    case 'K': return {constant(type)};
    case 'S':
      return {std::to_string(dice.percent(30) ? type.width - 1 : dice.below(dice.percent(50) ? 5 : type.width))};
    case 'D': return {integer_literal(type, divisor(dice, type))};
    case 'M': return {integer_literal(type, notable_integer(dice, type.width) & (~uint64_t{0} >> (65 - type.width)))};
    case 'P': return place(*this, type, Access::write, depth);
    case 'R': return place(*this, type, Access::read, depth);
    case 'A': return place(*this, type, Access::atomic, depth);
    case 'X': return index(*this, 3, depth);
    case 'Y': return index(*this, 1, depth);
    case 'V': return subject_value(*this, type);
    case 'N': return {choose(dice, "`arguments.n[0] arguments.n[1] arguments.n[2] tuning`")};
    case 'n': return {new_name('t')};
    default: throw std::logic_error(std::format("no hole is named ${}", letter));
  }
}

Node Generator::expand(std::string_view pattern, const Type& type, int depth) {
  const std::string text = choose(dice, pattern);
  Node node;
  std::map<char, size_t> named;
  for (size_t at = 0; at < text.size();) {
    const char character = text[at++];
    if (character != '$') {
      node.text += character == '@'   ? std::string(type.name)
                   : character == '#' ? std::to_string(type.width - 1)
                                      : std::string{character};
      continue;
    }
    const char letter = text[at++];
    const Type* hole_type = &type;
    if (text[at] == '{') {
      const size_t end = text.find('}', at);
      hole_type = &type_named(std::string_view(text).substr(at + 1, end - at - 1));
      at = end + 1;
    }
    size_t child = node.children.size();
    if (std::isdigit(static_cast<unsigned char>(text[at])) != 0) child = named.emplace(text[at++], child).first->second;
    if (child == node.children.size()) node.children.push_back(hole(letter, *hole_type, depth - 1));
    node.text += std::format("${}", child);
  }
  return node;
}

void Generator::declare(const std::string& name, const Place& whole, Access access) {
  variables.push_back({name, places_within(whole), access});
}

bool Generator::has_place(const Type& type, Access access) const {
  return std::ranges::any_of(variables, [&](const Variable& variable) {
    return variable.access >= access && std::ranges::contains(variable.places, &type, &Place::type);
  });
}

}  // namespace hone::random

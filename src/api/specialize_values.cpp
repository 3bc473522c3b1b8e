// Turns the value that a caller gives a specialization constant into the bits of its type.
#include <bit>
#include <charconv>
#include <cmath>

#include "api/specialize.h"
#include "ir/error.h"
#include "rules/evaluate.h"

namespace hone {
namespace {

using Bits = std::optional<uint64_t>;

struct Numeral {
  bool is_negative;
  bool is_hexadecimal;
  std::string_view digits;

  explicit Numeral(std::string_view text) : is_negative(text.starts_with('-')) {
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    digits = text.substr(is_hexadecimal ? 2 : 0);
  }

  template <class Number>
  std::optional<Number> magnitude(auto notation) const {
    Number number{};
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the end is passed too
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, notation);
    if (digits.starts_with('-') || error != std::errc{} || end != std::to_address(digits.end())) return std::nullopt;
    return number;
  }
};

// Hexadecimal may set the sign bit.
Bits integer_bits(const Numeral& numeral, Type* type) {
  const Bits magnitude = numeral.magnitude<uint64_t>(numeral.is_hexadecimal ? 16 : 10);
  const uint64_t all = low_bits(type->shape.width);
  const uint64_t most_negative = is_signed(type) ? all / 2 + 1 : 0;
  const uint64_t most_positive = is_signed(type) && !numeral.is_hexadecimal ? all / 2 : all;
  if (!magnitude || *magnitude > (numeral.is_negative ? most_negative : most_positive)) return std::nullopt;
  return (numeral.is_negative ? -*magnitude : *magnitude) & all;
}

// The floats that are not IEEE 754's, by the operand of their OpTypeFloat.
struct Encoding {
  uint32_t number;
  const char* name;
  int fraction_width;
  int bias;
  uint64_t largest;
};
constexpr Encoding encodings[] = {
    {0, "bfloat16", 7, 127, 0x7F7F}, {4214, "E4M3", 3, 7, 0x7E}, {4215, "E5M2", 2, 15, 0x7B}};

const Encoding& encoding_of(const Type* type) {
  const Encoding* found = std::ranges::find(encodings, literal_of(type, 1), &Encoding::number);
  if (found == std::end(encodings))
    fail(Fault::unknown_feature, "float encoding {} is unknown to this hone", literal_of(type, 1));
  return *found;
}

// The fraction's leading one carries into the exponent, and so does rounding up.
Bits encode(double magnitude, const Encoding& encoding) {
  if (!std::isfinite(magnitude)) return std::nullopt;
  const int exponent = std::max(std::ilogb(magnitude), 1 - encoding.bias);
  const auto fraction = static_cast<uint64_t>(std::rint(std::ldexp(magnitude, encoding.fraction_width - exponent)));
  const uint64_t bits = (static_cast<uint64_t>(exponent + encoding.bias - 1) << encoding.fraction_width) + fraction;
  return bits <= encoding.largest ? Bits(bits) : std::nullopt;
}

// A number is rounded to the nearest float, but not to infinity or to zero.
Bits float_magnitude_bits(const Numeral& numeral, const Type* type) {
  const auto notation = numeral.is_hexadecimal ? std::chars_format::hex : std::chars_format::general;
  // "0x3F800000" is more likely meant as bits than as a billion.
  if (numeral.is_hexadecimal && numeral.digits.find_first_of("pP") == std::string_view::npos) return std::nullopt;
  const uint32_t width = type->shape.width;
  if (width == 32) {
    const std::optional<float> single = numeral.magnitude<float>(notation);
    return single ? Bits(std::bit_cast<uint32_t>(*single)) : std::nullopt;
  }
  const std::optional<double> number = numeral.magnitude<double>(notation);
  if (!number) return std::nullopt;
  const Bits bits = is_plain(type) ? float_bits(*number, width) : encode(*number, encoding_of(type));
  const bool overflows = is_plain(type) && std::isinf(float_value(*bits, width)) && !std::isinf(*number);
  return overflows || (bits == 0 && *number != 0) ? std::nullopt : bits;
}

Bits text_bits(std::string_view text, Type* type) {
  if (type->op == Op::TypeBool) {
    if (text == "true" || text == "1") return 1;
    return text == "false" || text == "0" ? Bits(0) : std::nullopt;
  }
  const Numeral numeral(text);
  if (type->op == Op::TypeInt) return integer_bits(numeral, type);
  const Bits magnitude = float_magnitude_bits(numeral, type);
  return magnitude ? Bits(*magnitude | uint64_t{numeral.is_negative} << (type->shape.width - 1)) : std::nullopt;
}

Bits raw_bits(uint64_t bits, Type* type) {
  const uint32_t width = type->shape.width;
  const bool is_extended =
      type->op == Op::TypeInt && is_signed(type) && static_cast<uint64_t>(sign_extend(bits, width)) == bits;
  return bits <= low_bits(width) || is_extended ? Bits(bits & low_bits(width)) : std::nullopt;
}

std::string describe(Type* type) {
  if (type->op == Op::TypeBool) return "boolean";
  if (type->op == Op::TypeInt)
    return std::format("{}-bit {} integer", type->shape.width, is_signed(type) ? "signed" : "unsigned");
  return is_plain(type) ? std::format("{}-bit float", type->shape.width) : encoding_of(type).name;
}

}  // namespace

std::string describe(const hone_constant& constant) {
  return constant.name != nullptr ? std::format("specialization constant named {:?}", std::string_view(constant.name))
                                  : std::format("specialization constant {}", constant.id);
}

uint64_t constant_bits(const hone_constant& constant, Type* type) {
  if (const Bits bits = constant.text != nullptr ? text_bits(constant.text, type) : raw_bits(constant.bits, type))
    return *bits;
  const std::string value = constant.text != nullptr ? std::format("{:?}", std::string_view(constant.text))
                                                     : std::format("{:#x}", constant.bits);
  fail(Fault::invalid_constant, "{} does not fit {}, whose type is {}", value, describe(constant), describe(type));
}

}  // namespace hone

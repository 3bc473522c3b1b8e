// A file that is not a Vulkan module is told apart, with the step that was probably forgotten.
#include <gtest/gtest.h>

#include <hone/hone.hpp>
#include <string>

#include "shader_words.h"

namespace hone {
namespace {

void expect_told(std::string_view file, std::string_view advice) {
  const OptimizeResult result = optimize(std::as_bytes(std::span(file)));
  EXPECT_EQ(result.status(), HONE_INVALID_INPUT);
  EXPECT_TRUE(result.error().contains(advice)) << file << " gives: " << result.error();
}

// As editors and shells save it: also with a byte order mark, with CRLF, and as UTF-16.
void expect_text_told(const std::string& text, std::string_view advice) {
  std::string windows, little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char c : text) {
    windows += c == '\n' ? std::string("\r\n") : std::string(1, c);
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& file : {text, "\xEF\xBB\xBF" + text, windows, little, big}) {
    expect_told(file, "this is text");
    expect_told(file, advice);
  }
}

TEST(OtherFormats, Glsl) {
  expect_text_told("#version 450\n// Not float4: größer\nvoid main() {}\n", "GLSL, run `glslang -V`");
}

TEST(OtherFormats, Hlsl) {
  expect_text_told("[numthreads(8, 8, 1)]\nvoid main() {}\n", "looks like HLSL");
  expect_text_told("float4 main() : SV_Target { return 0; }\n", "looks like HLSL");
}

TEST(OtherFormats, Assembly) {
  expect_text_told("\x1B[1;30m; In colour\x1B[0m\n  OpCapability Shader\n", "run spirv-as");
  expect_text_told("; SPIR-V\n; Magic: 0x07230203\n  OpCapability Shader\n", "run spirv-as");
}

TEST(OtherFormats, HexListings) {
  for (const char* listing :
       {"\t0x07230203,0x00010000,\n", "const uint32_t code[] = {\n  119734787, 65536,\n", "  0x03, 0x02, 0x23, 0x07,\n",
        "00000000: 0302 2307 0000 0100  ..#.....\n", "00000000  03 02 23 07 00 00 01 00  |..#.....|\n"}) {
    expect_text_told(listing, "hex listing");
  }
}

TEST(OtherFormats, Binaries) {
  expect_told("", "empty");
  expect_told("DXBC\x01\x02\x03\x04", "DirectX bytecode");
  expect_told(
      "\x7F"
      "ELF\x02\x01\x01",
      "magic number");
}

TEST(OtherFormats, ModulesThatAreNotForVulkan) {
  constexpr size_t capability_word = 6;
  ShaderWords shader;
  ShaderWords::Words module = shader.finish(shader.begin_function());
  const std::string_view file(reinterpret_cast<const char*>(module.data()), std::span(module).size_bytes());
  module[capability_word] = uint32_t(Capability::Kernel);
  expect_told(file, "OpenCL kernel");
  module[capability_word] = uint32_t(Capability::Linkage);
  expect_told(file, "run spirv-link");
}

}  // namespace
}  // namespace hone

// hone-validate: checks the module on standard input with SPIRV-Tools, for `hone --validate`.
// It exits with 0, or prints the cause and exits with 1.
//
// The device is unknown, so the module is held to what the most capable one accepts: the newest
// Vulkan version and the loosest block layouts.
#include <bit>
#include <cstring>
#include <iostream>
#include <iterator>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
  if (bytes.empty() || bytes.size() % sizeof(uint32_t) != 0) {
    std::cout << "a size of " << bytes.size() << " bytes is not one or more whole words\n";
    return 1;
  }
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  // SPIRV-Tools misreads the strings of a module in the other byte order.
  constexpr uint32_t swapped_magic_number = 0x03022307;
  if (words[0] == swapped_magic_number) {
    for (uint32_t& word : words) word = std::byteswap(word);
  }

  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  spvtools::SpirvTools tools(HONE_NEWEST_VULKAN);
  tools.SetMessageConsumer(
      [](spv_message_level_t, const char*, const spv_position_t&, const char* text) { std::cout << text << '\n'; });
  return tools.Validate(words.data(), words.size(), options) ? 0 : 1;
}

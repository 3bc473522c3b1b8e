// From a file's bytes to a module's words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hone {

inline constexpr uint32_t spirv_magic = 0x07230203;
inline constexpr size_t header_words = 5;

// The words in the host's byte order, with a header that has been checked. They are `bytes` itself
// where that is possible, and otherwise a copy in `storage`.
std::span<const uint32_t> module_words(std::span<const std::byte> bytes, std::vector<uint32_t>& storage);

}  // namespace hone

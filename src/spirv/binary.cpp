#include "spirv/binary.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "ir/error.h"
#include "ir/limits.h"

namespace hone {
namespace {

static_assert(std::endian::native == std::endian::little, "strings are read from words in place");

constexpr uint32_t newest_version = 0x00010600;

// Says what the file is instead, since the usual mistake is a missing step of the build.
[[noreturn]] void reject_other_format(std::string_view bytes) {
  std::string text(bytes.substr(0, 65536));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) std::erase(text, '\0');  // UTF-16
  const auto contains = [&](std::string_view part) { return text.contains(part); };
  const auto is_control = [](unsigned char c) {
    return c < '\t' || (c > '\r' && c < ' ' && c != '\x1A' && c != '\x1B');
  };
  if (text.starts_with("DXBC")) reject("this is DirectX bytecode, not SPIR-V; compile with `dxc -spirv`");
  if (std::ranges::any_of(text, is_control)) reject("not a SPIR-V module: it does not start with the magic number");
  if (contains("OpCapability") || contains("OpMemoryModel")) {
    reject("this is text, not a SPIR-V binary: it looks like SPIR-V assembly; run spirv-as first");
  }
  std::erase_if(text, [](char c) { return c == ' ' || c == ',' || c == '\t' || c == '\r' || c == '\n'; });
  if (contains("07230203") || contains("03022307") || contains("0x030x020x230x07") || contains("119734787")) {
    reject(
        "this is text, not a SPIR-V binary: it looks like a hex listing; pass the binary that it was made from "
        "(run glslang without -x, or `xxd -r` on a dump)");
  }
  if (!contains("#version") &&
      (contains("SV_") || contains("float4") || contains("numthreads") || contains("register("))) {
    reject("this is text, not a SPIR-V binary: it looks like HLSL; run `dxc -spirv` or `glslang -V -D` first");
  }
  reject("this is text, not a SPIR-V binary; if it is GLSL, run `glslang -V` first");
}

}  // namespace

std::span<const uint32_t> module_words(std::span<const std::byte> bytes, std::vector<uint32_t>& storage) {
  if (bytes.empty()) reject("the input is empty");
  uint32_t magic = 0;
  std::memcpy(&magic, bytes.data(), std::min(bytes.size(), sizeof magic));
  if (magic != spirv_magic && std::byteswap(magic) != spirv_magic) {
    reject_other_format({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  if (bytes.size() > limits::module_bytes) {
    fail(Fault::limit_exceeded, "the module is larger than the limit of {} MiB", limits::module_bytes >> 20);
  }
  if (bytes.size() % sizeof magic != 0) reject("the module is truncated: {} bytes are not whole words", bytes.size());
  if (bytes.size() < header_words * sizeof magic) reject("the module is truncated inside its header");

  std::span<const uint32_t> words;
  if (magic == spirv_magic && reinterpret_cast<uintptr_t>(bytes.data()) % alignof(uint32_t) == 0) {
    words = {reinterpret_cast<const uint32_t*>(bytes.data()), bytes.size() / sizeof magic};
  } else {
    storage.resize(bytes.size() / sizeof magic);
    std::memcpy(storage.data(), bytes.data(), bytes.size());
    if (magic != spirv_magic)
      std::ranges::transform(storage, storage.begin(), [](uint32_t word) { return std::byteswap(word); });
    words = storage;
  }
  const uint32_t version = words[1];
  if ((version & 0xFF0000FF) != 0 || version < 0x00010000) reject("{:#010x} is not a SPIR-V version", version);
  if (version > newest_version) {
    fail(Fault::unknown_feature, "SPIR-V {}.{} is newer than this hone", version >> 16, version >> 8 & 0xFF);
  }
  return words;
}

}  // namespace hone

// `hone run`: starts a program with the Vulkan layer on.
#pragma once

#include <span>

namespace hone::cli {

// Replaces this process with the command, unless help is asked for. `arguments[0]` is ignored, and a
// null follows the last.
void run_with_layer(std::span<char*> arguments);

}  // namespace hone::cli

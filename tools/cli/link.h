// `hone link`: the stages of a pipeline, from their files to a folder.
#pragma once

#include "command_line.h"

namespace hone::cli {

// Throws a Failure. No file is written until all the stages are ready.
LinkResult link_files(const CommandLine& command);

}  // namespace hone::cli

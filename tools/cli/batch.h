// `hone IN... -o DIR/`: many modules in one process, on every core.
#pragma once

#include "command_line.h"

namespace hone::cli {

// Costs no system call for a run with one input and an output.
bool is_batch(const CommandLine& command);

// Goes on past a bad module, and throws a Failure at the end if there was one.
void run_batch(const CommandLine& command);

}  // namespace hone::cli

// Reads modules from files. Failures are thrown as cli::Failure.
#pragma once

#include "module.h"

namespace hone::check {

// In the host's byte order.
Words read_words(const std::string& path);
Words read_valid_words(const std::string& path);

}  // namespace hone::check

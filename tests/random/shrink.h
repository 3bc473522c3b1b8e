// Makes a failing program as small as it can.
#pragma once

#include <functional>

#include "program.h"

namespace hone::random {

// `still_fails` also has to turn down source that does not compile.
Program shrink(Program program, const std::function<bool(const std::string& source)>& still_fails);

}  // namespace hone::random

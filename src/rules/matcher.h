// The part of `apply_algebra` that tries rules.
#pragma once

#include "rules/pattern.h"
#include "rules/rewriter.h"

namespace hone {

// The replacement that the first matching rule builds, or null. The rules are some of those for the node's opcode.
Node* apply_rules(Rewriter& rewriter, Node* node, std::span<const pattern::Rule> rules);

}  // namespace hone

// Restores the rule that a value is visible only in its arm, where a use lies outside the arm but is
// still dominated by the definition.
//
// Such a value travels through a temporary, unless a phi must not carry it: then it is made again at the use.
// A variable moves to the top.
#pragma once

#include "ir/module.h"

namespace hone {

// Whether a copy of the instruction takes the place of a phi. Pointers, handles and conversions for storing are
// allowed in none. An address or a variable pointer is, but loses in it what its access chain said of layout and of
// Volatile.
bool is_remade(const Node* value);

void route_escaping_values(Module& module, Function* function);

}  // namespace hone

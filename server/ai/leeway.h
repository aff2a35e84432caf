// Nearly always, none of a state's rules fires. A leeway shows that with one reading of each fact, however
// many rules compare it.
#pragma once

#include <span>

#include "ai/program.h"

namespace lair::ai {

// `rules` are indexes into Program::rules, in the order in which a state tries them.
Leeway find_leeway(const Program& program, std::span<const uint16_t> rules);

}  // namespace lair::ai

// Nearly always, none of a state's rules fires. Guard ranges show that with one reading of each fact, however
// many rules compare it.
#pragma once

#include <span>

#include "ai/program.h"

namespace lair::ai {

// `rules` are indexes into Program::rules, in the order in which a state tries them.
Guards find_guards(const Program& program, std::span<const uint16_t> rules);

}  // namespace lair::ai

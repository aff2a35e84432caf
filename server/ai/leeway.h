// Nearly always, none of a state's rules fires. A leeway shows that with one reading of each fact, however
// many rules compare it.
#pragma once

#include <span>

#include "ai/program.h"

namespace lair::ai {

// `rules` are indexes into Program::rules, in the order in which a state tries them.
Leeway find_leeway(const Program& program, std::span<const uint16_t> rules);

// How many of its state's first rules are sure to fail for this monster.
inline uint32_t count_failing(const Leeway& leeway, const Monster& monster) {
    for (const Bound& bound : leeway.bounds) {
        const Value value = bound.fact(monster, bound.argument);
        if (value < bound.least || value > bound.most) [[unlikely]]
            return bound.first_rule;
    }
    return leeway.rules;
}

}  // namespace lair::ai

// How a monster goes from one state to another.
#pragma once

#include <optional>
#include <span>

#include "ai/troop.h"

namespace lair::ai {

// The first of `rules` that holds, with its reasons. It changes nothing, and leaves `to` for `fire`.
std::optional<Transition> find_transition(const Monster& monster, std::span<const uint16_t> rules);
void fire(const Troop& troop, Plan& plan, Transition transition);

// Enters `to`, the parents of it that are not in `current`, and children down to one without choices.
void enter(const Troop& troop, Plan& plan, StateIndex to, std::span<const StateIndex> current);

}  // namespace lair::ai

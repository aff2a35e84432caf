// The profile `play`, which plays any world from what the protocol tells of it.
#pragma once

#include "bots/profiles/profile.h"

namespace lair::bots {

std::unique_ptr<Profile> make_player(uint32_t bot);

}  // namespace lair::bots

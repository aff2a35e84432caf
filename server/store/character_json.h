// A character as the store keeps it, and an admin's change to one. docs/hosting/characters.md describes both.
#pragma once

#include <string>
#include <string_view>

#include "game/player.h"

namespace lair::store {

// A character's times are ticks of one room, and a record's are seconds that are left.
struct Moment {
    Tick tick;
    int32_t tick_rate = 1;
};

// The character has a body. Entities in its storage are left out, as they mean nothing in another room.
std::string encode_character(const game::Character& character, const std::string& name, Moment now);

// These throw std::invalid_argument with the cause.
game::Character decode_character(std::string_view json, Moment now);
// It passes over the key "id".
game::Amendment decode_amendment(std::string_view json);

}  // namespace lair::store

// What a game's own backend is told when a round ends or a player leaves. docs/accounts.md has the format.
#pragma once

#include <string>

#include "game/game.h"

namespace lair::room {

struct Result {
    std::string id;    // the same round or departure always has the same one
    std::string json;  // an object
};

// `uid` is the room's, and no other room ever has it.
Result round_result(const game::Game& game, const std::string& uid, const std::string& code);
Result leave_result(const game::Game& game, const std::string& uid, const std::string& code,
                    const game::Player& player, const std::string& outcome);

}  // namespace lair::room

// What a game's own backend is told when a round ends or a player leaves. See docs/hosting/accounts.md.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/game.h"

namespace lair::room {

struct Result {
    std::string id;    // the same round or departure always has the same one
    std::string json;  // an object
};

// `uid` is the room's, and no other room ever has it.
Result round_result(const game::Game& game, const std::string& uid, const std::string& code);
Result leave_result(const game::Game& game, const std::string& uid, const std::string& code,
                    const game::Entrant& leaver, const std::string& outcome);

// What the result of an account's leaving says.
struct Departure {
    std::string subject;
    std::string world;
    std::string room;
    std::string visit;
    std::map<std::string, int32_t> start;
    std::map<std::string, int32_t> stats;
    std::vector<std::string> tokens;
};

// None for the result of a round or a guest.
std::optional<Departure> read_departure(const Result& result);

}  // namespace lair::room

// Who asks a room for a place, once the host has checked the Hello and its token.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include "game/game.h"
#include "room/closing.h"

namespace lair::room {

struct Admission {
    enum class Role : uint8_t { kPlayer, kResumer, kSpectator, kDebugger };

    std::string name;
    Role role = Role::kPlayer;
    std::string player_class;
    std::string subject;  // if one of the room's players has it, that seat is taken over
    std::map<std::string, int32_t> stats;
    // The room keeps the token for as long as the connection only, and finds seats by the key.
    std::string resume_token;
    std::string key;
};

// Looks up the class and the stats.
std::variant<game::Entrant, Closing> make_entrant(const game::Definition& definition,
                                                  const Admission& admission);

}  // namespace lair::room

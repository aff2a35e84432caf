// The first message of a session: the tables that snapshots index into, and the map.
#pragma once

#include <cstdint>
#include <string>

#include "game/definition.h"

namespace lair::replication {

class Welcome {
public:
    Welcome(const game::Definition& definition, const std::string& room);

    // An encoded v1::ServerMessage.
    std::string for_player(uint32_t id) const;

private:
    std::string shared_;  // a v1::Welcome without its player
};

}  // namespace lair::replication

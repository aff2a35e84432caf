// Describes monsters to the debugger. docs/games/debugger.md has the format. On the room's thread.
#pragma once

#include "host/rooms/room_history.h"
#include "net/http.h"

namespace lair::host {

net::Response describe_monster(game::Game& game, const RoomHistory& history, uint32_t serial);

// For each kind of monster, the parents of each of its states.
net::Response describe_states(const game::Game& game);

}  // namespace lair::host

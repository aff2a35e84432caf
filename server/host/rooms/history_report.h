// Describes a room's past to the debugger. docs/games/debugger.md has the format. On the room's thread.
#pragma once

#include "host/json.h"
#include "host/rooms/room_history.h"

namespace lair::host {

// An entity's `born`, `death`, `transitions` and `fights`, whether it is still there or not.
Json describe_past(const game::Game& game, const RoomHistory& history, uint32_t serial);

// The 404 for an id that is no monster's now, with what became of it. `body` is null unless something has it.
net::Response describe_absence(const game::Game& game, const RoomHistory& history, uint32_t serial,
                               const sim::Body* body);

net::Response describe_deaths(const RoomHistory& history, Tick after);

}  // namespace lair::host

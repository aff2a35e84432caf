// Describes a room's scripts to the debugger. docs/games/debugger.md has the format. On the room's thread.
#pragma once

#include "game/game.h"
#include "net/http.h"

namespace lair::host {

net::Response describe_scripts(const game::Game& game);

}  // namespace lair::host

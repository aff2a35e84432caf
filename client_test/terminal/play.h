// The game loop: keys and snapshots in; an input and a frame out, each tick.
#pragma once

#include <optional>
#include <string>

#include "client/client.h"

namespace lair::terminal {

// Returns, with the terminal restored, why the game ended; nothing if the player quit.
std::optional<std::string> play(client::Client& client);

}  // namespace lair::terminal

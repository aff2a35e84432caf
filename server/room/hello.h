// Checks a connection's first message, as far as that needs no room.
#pragma once

#include <optional>
#include <string_view>

#include "room/closing.h"

namespace lair::room {

// Fills `hello`, or gives the reason to refuse it. The name is left, as a token may replace it.
std::optional<Closing> read_hello(std::string_view bytes, v1::Hello& hello);

std::optional<Closing> check_name(const std::string& name);

}  // namespace lair::room

// Chat, and word of who joins and leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace lair::room {

std::string encode_line(uint32_t player, const std::string& name, const std::string& text);
std::string encode_presence(uint32_t player, const std::string& name, bool joined);

// The server's encoded answer, if the line is not to be passed on.
std::optional<std::string> refuse_line(const std::string& text, bool is_too_fast);

}  // namespace lair::room

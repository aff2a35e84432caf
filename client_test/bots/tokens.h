// The file of join tokens that `lair token --count` writes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lair::bots {

// The first `bots` lines that are not blank. Throws std::runtime_error if there are fewer.
std::vector<std::string> read_tokens(const std::string& path, uint32_t bots);

}  // namespace lair::bots

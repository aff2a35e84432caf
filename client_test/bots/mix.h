// Which profiles a run has.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lair::bots {

struct Share {
    std::string profile;
    uint32_t weight = 1;
    bool steady = true;  // false if it reads slowly or reconnects on purpose
};

using Mix = std::vector<Share>;

// Takes `walk` or `walk=70,play=20,slow=10`. Throws std::invalid_argument.
Mix parse_mix(std::string_view text);

}  // namespace lair::bots

// Which profiles a run has, and which bot gets which.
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

struct Assignment {
    uint32_t share = 0;  // an index into the mix
    uint32_t rank = 0;   // among the bots of that share, from 0
};

// Gives each bot the profile that is furthest short of its weight, so the mix holds all the way up a ramp.
class Dealer {
public:
    explicit Dealer(const Mix& mix);

    Assignment next();

private:
    struct Hand {
        int64_t weight = 0;
        int64_t owed = 0;
        uint32_t dealt = 0;
    };

    std::vector<Hand> hands_;
    int64_t total_weight_ = 0;
};

}  // namespace lair::bots

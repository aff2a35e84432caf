// Which bot gets which profile.
#pragma once

#include <cstdint>
#include <vector>

#include "bots/mix.h"

namespace lair::bots {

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

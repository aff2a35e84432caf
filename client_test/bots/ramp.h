// The pace at which bots are started.
#pragma once

#include <cstdint>

#include "bots/options.h"

namespace lair::bots {

// From `from` bots to `to`, evenly: the first new one at `start`, and the last `seconds` later.
struct Ramp {
    uint32_t from = 0;
    uint32_t to = 0;
    Time start;
    double seconds = 0;

    uint32_t bots_at(Time now) const {
        const double elapsed = to_seconds(now - start);
        if (elapsed >= seconds || to <= from) return to;
        return from + 1 + static_cast<uint32_t>((to - from - 1) * elapsed / seconds);
    }
};

}  // namespace lair::bots

// The server's histogram `lair_tick_seconds`, out of the text of /metrics.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bots/measuring/timeline.h"

namespace lair::bots {

// Counted since the server started.
struct TickHistogram {
    struct Bucket {
        double up_to_seconds = 0;
        double ticks = 0;  // with those of the buckets before
    };
    std::vector<Bucket> buckets;  // the last has no bound
    double seconds = 0;
};

// Empty unless `metrics` has the whole histogram.
std::optional<TickHistogram> parse_tick_histogram(std::string_view metrics);

// The p99 is interpolated within its bucket. Empty if no tick ran, or the server restarted.
std::optional<TickTimes> ticks_between(const TickHistogram& before, const TickHistogram& after);

}  // namespace lair::bots

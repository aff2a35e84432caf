// A run over time, for the plots. Times are seconds from the first connection.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bots/measuring/report.h"

namespace lair::bots {

// The time since the moment before.
struct Moment {
    double at = 0;
    uint32_t bots = 0;
    Figures figures;              // of the profiles that count towards the totals
    double down_bytes_per_s = 0;  // of all bots together
    double up_bytes_per_s = 0;
    double busy = 0;
};

// The server's ticks since the reading before.
struct TickTimes {
    double at = 0;
    double mean_ms = 0;
    double p99_ms = 0;
};

struct Span {
    double from = 0;
    double to = 0;
};

struct Timeline {
    std::vector<Moment> moments;
    std::vector<Span> measured;
    std::vector<TickTimes> ticks;
    std::string metrics_failure;  // of the last reading that failed
};

// The time until the next point of a plot. It grows, so that a run of days has only some thousands.
constexpr double seconds_between_points(double at) { return at < 150 ? 0.5 : at / 300; }

}  // namespace lair::bots

// Judges a level of load against the user's bounds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bots/measuring/report.h"
#include "bots/options.h"

namespace lair::bots {

struct Miss {
    enum class Of : uint8_t { kSnapshotRate, kLatency };
    Of of = Of::kLatency;
    std::string sentence;  // names the flag, its bound and the figure
};

std::vector<Miss> find_misses(const Report& report, const Thresholds& thresholds);

// On one line.
std::string describe_misses(const std::vector<Miss>& misses);

}  // namespace lair::bots

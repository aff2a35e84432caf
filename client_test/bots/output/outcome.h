// All that a run found, and whether that is a pass.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/measuring/capacity.h"
#include "bots/measuring/report.h"
#include "bots/measuring/thresholds.h"
#include "bots/measuring/timeline.h"

namespace lair::bots {

struct Outcome {
    Report report;             // after a search, of Capacity::best()
    std::vector<Miss> misses;  // a search has none: its thresholds only end it
    std::optional<Capacity> capacity;
    Timeline timeline;
};

// One line; empty if the run passed.
std::string describe_failure(const Outcome& outcome);

}  // namespace lair::bots

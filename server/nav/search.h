// Shortest paths from cell to cell, by jump point search: eight neighbours, and no step cuts a corner.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "map/grid.h"
#include "nav/frontier.h"
#include "nav/terrain.h"

namespace lair::nav {

enum class Outcome : uint8_t { kFound, kUnreachable, kOutOfWork };

struct Result {
    Outcome outcome = Outcome::kUnreachable;
    // Depends on the question alone. A unit stands for about 20 ns of a 2 GHz core.
    int64_t work = 0;

    friend bool operator==(Result, Result) = default;
};

inline constexpr int64_t kNoWorkCap = std::numeric_limits<int64_t>::max();
// A search gives up within this much work past its cap.
inline constexpr int64_t kWorkOverrun = 1000;

// Holds scratch memory only: a result never depends on earlier calls.
class Search {
public:
    // Replaces `path` with cells from `start` to `goal`, each in a straight or diagonal line from the one
    // before it. Without a path it is left empty.
    Result find(const Terrain& terrain, map::Cell start, map::Cell goal, int64_t work_cap,
                std::vector<map::Cell>& path);

private:
    Frontier frontier_;
};

struct StepCounts {
    int32_t straight = 0;
    int32_t diagonal = 0;

    friend bool operator==(StepCounts, StepCounts) = default;
};

StepCounts count_steps(std::span<const map::Cell> path);

}  // namespace lair::nav

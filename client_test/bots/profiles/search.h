// Finds a way through the cells round a bot. Its work and memory have a bound on any map.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "client/geometry.h"

namespace lair::bots {

// The cells to walk through, the goal first and the next one last. It is empty when there is no way to go.
using Route = std::vector<client::Square>;

inline constexpr int32_t kSearchReach = 63;    // cells from the start, on each axis
inline constexpr size_t kSearchBudget = 6000;  // cells

// Offers `is_goal` each cell that can be reached, the nearest first, and gives the route to the one that it
// accepts. The cells in `taken` count as walls.
std::optional<Route> search(const client::View& view, client::Square start,
                            std::span<const client::Square> taken,
                            const std::function<bool(client::Square)>& is_goal);

}  // namespace lair::bots

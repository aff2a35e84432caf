#include "content/maps/default_start.h"

#include <algorithm>
#include <vector>

namespace lair::content {
namespace {

// Calls visit(cell, region) for each open cell.
template <class Visit>
void for_each_open_cell(const nav::Terrain& terrain, Visit visit) {
    const map::Grid& grid = terrain.grid();
    for (int32_t y = 0; y < grid.height(); ++y) {
        for (int32_t x = 0; x < grid.width(); ++x) {
            if (grid.blocked({x, y})) continue;
            for (const uint32_t region = terrain.region_of({x, y}); !grid.blocked({x, y}); ++x)
                visit(map::Cell{x, y}, region);
        }
    }
}

}  // namespace

std::shared_ptr<const map::Grid> find_default_starts(const nav::Terrain& terrain, const map::Grid& painted) {
    if (terrain.grid().blocked_count() == 0 && painted.open_count() == 0) return nullptr;
    std::vector<int64_t> sizes;  // by region
    for_each_open_cell(terrain, [&](map::Cell cell, uint32_t region) {
        if (!painted.blocked(cell)) return;
        if (region >= sizes.size()) sizes.resize(region + 1);
        ++sizes[region];
    });
    if (sizes.empty()) return painted.width() == 0 ? nullptr : find_default_starts(terrain, {});
    const auto largest = static_cast<uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
    if (sizes[largest] == terrain.grid().open_count()) return nullptr;
    auto starts = std::make_shared<map::Grid>(terrain.grid());
    for_each_open_cell(terrain, [&](map::Cell cell, uint32_t region) {
        if (region != largest || !painted.blocked(cell)) starts->set_blocked(cell, true);
    });
    return starts;
}

}  // namespace lair::content

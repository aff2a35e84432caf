#include "nav/regions.h"

#include <algorithm>
#include <bit>
#include <span>

namespace lair::nav {
namespace {

// The first cell of the row, from x on, that is blocked or open as wanted. The width if there is none.
int32_t next_cell(const map::Grid& grid, int32_t x, int32_t y, bool blocked) {
    const std::span<const uint64_t> row = grid.row(y);
    for (; x < grid.width(); x = (x | 63) + 1) {
        const uint64_t matches = (blocked ? row[x >> 6] : ~row[x >> 6]) >> (x & 63);
        if (matches != 0) return std::min(x + std::countr_zero(matches), grid.width());
    }
    return grid.width();
}

}  // namespace

// No step cuts a corner, so two runs are joined only where they share a column.
Regions::Regions(const map::Grid& grid) : first_run_{0} {
    std::vector<int32_t> starts_above;
    std::vector<int32_t> starts;
    for (int32_t y = 0; y < grid.height(); ++y) {
        const uint32_t first_above = first_run_[std::max(y - 1, 0)];
        uint32_t above = 0;
        for (int32_t start = next_cell(grid, 0, y, false); start < grid.width();) {
            const int32_t end = next_cell(grid, start, y, true);
            const auto run = static_cast<uint32_t>(labels_.size());
            starts.push_back(start);
            run_ends_.push_back(static_cast<uint16_t>(end));
            labels_.push_back(run);
            for (; above < starts_above.size() && starts_above[above] < end; ++above) {
                const int32_t end_above = run_ends_[first_above + above];
                if (end_above > start) join(first_above + above, run);
                if (end_above > end) break;  // it may touch the next run too
            }
            start = next_cell(grid, end, y, false);
        }
        first_run_.push_back(static_cast<uint32_t>(labels_.size()));
        starts_above.swap(starts);
        starts.clear();
    }
    // Each run points at an earlier one, whose label is already final.
    for (uint32_t& label : labels_) label = labels_[label];
    run_ends_.shrink_to_fit();
    labels_.shrink_to_fit();
}

uint32_t Regions::label(map::Cell open_cell) const {
    const auto first = run_ends_.begin() + first_run_[open_cell.y];
    const auto last = run_ends_.begin() + first_run_[open_cell.y + 1];
    return labels_[std::upper_bound(first, last, open_cell.x) - run_ends_.begin()];
}

uint32_t Regions::root(uint32_t run) {
    while (labels_[run] != run) {
        labels_[run] = labels_[labels_[run]];
        run = labels_[run];
    }
    return run;
}

void Regions::join(uint32_t a, uint32_t b) {
    const uint32_t root_a = root(a);
    const uint32_t root_b = root(b);
    labels_[std::max(root_a, root_b)] = std::min(root_a, root_b);
}

}  // namespace lair::nav

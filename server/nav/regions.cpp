#include "nav/regions.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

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

// For each row, the doors that cross it, as the x of their sides: +1 at a left one and -1 after a right one.
using Sides = std::vector<std::pair<int32_t, int32_t>>;

std::vector<Sides> sides_by_row(const map::Grid& grid, std::span<const map::Rect> doors) {
    std::vector<Sides> rows(grid.height());
    for (const map::Rect& door : doors) {
        for (int32_t y = door.y; y < door.y + door.height; ++y)
            rows[y].insert(rows[y].end(), {{door.x, 1}, {door.x + door.width, -1}});
    }
    for (Sides& row : rows) std::ranges::sort(row);
    return rows;
}

}  // namespace

// No step cuts a corner, so runs in two rows are joined only where they share a column.
Regions::Regions(const map::Grid& grid, std::span<const map::Rect> doors) : first_run_{0} {
    const std::vector<Sides> sides = sides_by_row(grid, doors);
    std::vector<Run> runs_above;
    std::vector<Run> runs;
    for (int32_t y = 0; y < grid.height(); ++y) {
        auto above = runs_above.begin();
        auto side = sides[y].begin();
        int32_t depth = 0;
        for (int32_t start = next_cell(grid, 0, y, false); start < grid.width();) {
            for (; side != sides[y].end() && side->first <= start; ++side) depth += side->second;
            const int32_t end = std::min(next_cell(grid, start, y, true),
                                         side == sides[y].end() ? grid.width() : side->first);
            const Run run{static_cast<uint32_t>(labels_.size()), {start, y}, depth > 0};
            run_ends_.push_back(static_cast<uint16_t>(end));
            labels_.push_back(run.number);
            if (!runs.empty() && run_ends_[runs.back().number] == start) note_contact(runs.back(), run);
            runs.push_back(run);
            for (; above != runs_above.end() && above->start.x < end; ++above) {
                const int32_t end_above = run_ends_[above->number];
                if (end_above > start) note_contact(*above, run);
                if (end_above > end) break;  // it may touch the next run too
            }
            start = next_cell(grid, end, y, false);
        }
        first_run_.push_back(static_cast<uint32_t>(labels_.size()));
        runs_above.swap(runs);
        runs.clear();
    }
    // Each run points at an earlier one, whose label is already final.
    for (uint32_t& label : labels_) label = labels_[label];
    for (std::array<Run, 2>& contact : contacts_) {
        for (Run& run : contact) run.number = labels_[run.number];
    }
    run_ends_.shrink_to_fit();
    labels_.shrink_to_fit();
    join_through_doors(grid);
}

void Regions::note_contact(const Run& a, const Run& b) {
    if (a.is_in_door || b.is_in_door) {
        contacts_.push_back({a, b});
    } else {
        join(a.number, b.number);
    }
}

void Regions::join_through_doors(const map::Grid& grid) {
    for (const auto& [a, b] : contacts_) {
        labels_[a.number] = a.number;
        labels_[b.number] = b.number;
    }
    for (const auto& [a, b] : contacts_) {
        if (!grid.blocked(a.start) && !grid.blocked(b.start)) join(a.number, b.number);
    }
    for (const auto& [a, b] : contacts_) {
        labels_[a.number] = root(a.number);
        labels_[b.number] = root(b.number);
    }
}

uint32_t Regions::label(map::Cell open_cell) const {
    const auto first = run_ends_.begin() + first_run_[open_cell.y];
    const auto last = run_ends_.begin() + first_run_[open_cell.y + 1];
    return labels_[labels_[std::upper_bound(first, last, open_cell.x) - run_ends_.begin()]];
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

#include "bots/profiles/search.h"

#include <array>
#include <cstdlib>

namespace lair::bots {
namespace {

using client::Square;

constexpr std::array<Square, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// For each cell within reach of the start, the step that led there.
class Marks {
public:
    static constexpr uint8_t kUnseen = 0;
    static constexpr uint8_t kClosed = kSteps.size() + 1;

    explicit Marks(Square start) : start_(start) {}

    bool covers(Square cell) const {
        return std::abs(cell.x - start_.x) <= kSearchReach && std::abs(cell.y - start_.y) <= kSearchReach;
    }
    uint8_t& at(Square cell) {
        return marks_[(cell.y - start_.y + kSearchReach) * kSide + cell.x - start_.x + kSearchReach];
    }

    Route route_to(Square cell) {
        Route route;
        while (cell != start_) {
            route.push_back(cell);
            const Square step = kSteps[at(cell) - 1];
            cell = {cell.x - step.x, cell.y - step.y};
        }
        return route;
    }

private:
    static constexpr int32_t kSide = 2 * kSearchReach + 1;

    Square start_;
    std::array<uint8_t, size_t{kSide} * kSide> marks_{};
};

}  // namespace

std::optional<Route> search(const client::View& view, Square start, std::span<const Square> taken,
                            const std::function<bool(Square)>& is_goal) {
    Marks marks(start);
    for (const Square cell : taken) {
        if (marks.covers(cell)) marks.at(cell) = Marks::kClosed;
    }
    marks.at(start) = Marks::kClosed;

    std::vector<Square> queue{start};
    for (size_t next = 0; next < queue.size() && next < kSearchBudget; ++next) {
        const Square cell = queue[next];
        if (is_goal(cell)) return marks.route_to(cell);
        for (size_t way = 0; way < kSteps.size(); ++way) {
            const Square beside = cell + kSteps[way];
            if (!marks.covers(beside) || marks.at(beside) != Marks::kUnseen) continue;
            const bool wall = view.is_wall(beside.x, beside.y);
            marks.at(beside) = wall ? Marks::kClosed : static_cast<uint8_t>(way + 1);
            if (!wall) queue.push_back(beside);
        }
    }
    return std::nullopt;
}

}  // namespace lair::bots

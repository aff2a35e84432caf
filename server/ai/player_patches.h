// Finds the players near a monster. Players are the fewer, so each leaves its name on the patches of the map
// from which it might be sensed, and a monster reads only the patch that it stands on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/world.h"

namespace lair::ai {

// For each square patch of the map, a chain of the living players within range of it. Scratch memory.
class PlayerPatches {
public:
    struct Find {
        Vec2 position;
        Slot player = 0;
        uint32_t next = 0;  // 0 ends a chain
    };

    explicit PlayerPatches(Fixed range) : range_(range) {}

    Fixed range() const { return range_; }
    void rebuild(const sim::World& world);

    // Calls visit(const Find&) for each player within range of `eye`, and for some further off.
    template <class Visit>
    void for_each(Vec2 eye, Visit visit) const {
        for (uint32_t at = first_at(eye); at != 0; at = finds_[at].next) visit(finds_[at]);
    }

    // To the nearest of those, or more than any range. How many there are is a matter of chance, so they are
    // taken three at a time, with no branch: the end of a chain is a find that is far away.
    [[gnu::always_inline]] Squared least_distance(Vec2 eye) const {
        const Find* const finds = finds_.data();
        Squared least = std::numeric_limits<Squared>::max();
        uint32_t at = first_at(eye);
        const auto take = [&] {
            least = std::min(least, distance_squared(eye, finds[at].position));
            at = finds[at].next;
        };
        while (at != 0) {
            take();
            take();
            take();
        }
        return least;
    }

private:
    uint32_t line_of(Fixed coordinate) const { return static_cast<uint32_t>(coordinate.raw) >> patch_bits_; }
    uint32_t first_at(Vec2 eye) const { return first_[line_of(eye.y) * columns_ + line_of(eye.x)]; }

    Fixed range_;
    int patch_bits_ = 0;  // of a patch's side, as Fixed::raw
    uint32_t columns_ = 0;
    std::vector<uint32_t> first_;  // by patch
    size_t marked_ = 0;            // how much of the next two is in use
    std::vector<Find> finds_;
    std::vector<uint32_t> patches_;  // of each find
};

}  // namespace lair::ai

// Finds what nearly touches a body, for many bodies while none moves. A bucket's positions are packed side by
// side when it is first needed, and then tested several at once. Scratch memory.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <vector>

#include "core/lanes.h"
#include "sim/world.h"

namespace lair::sim {

class Neighbours {
public:
    // For when bodies have moved.
    void forget(const World& world);

    // Calls visit(Slot) for each entity within `range`, and for some further off, in the order of
    // World::for_each_within.
    template <class Visit>
    void for_each_near(const World& world, Vec2 centre, Fixed range, Visit visit) {
        const int32_t reach = std::min((range.raw >> kDroppedBits) + 3, kPackedReach);  // with the rounding
        const int32_t limit = reach == kPackedReach ? std::numeric_limits<int32_t>::max() : reach * reach;
        world.index.for_each_row(centre, range, [&](int32_t first, int32_t last) {
            for (int32_t number = first; number <= last; ++number) {
                const std::span<const Slot> slots = world.index.bucket(number);
                if (starts_[number] == 0) pack_bucket(world, number);
                for (size_t done = 0; done < slots.size(); done += kLanes) {
                    uint32_t near = which_near(&points_[starts_[number] + done], pack(centre), limit);
                    near &= (1U << std::min(kLanes, slots.size() - done)) - 1;
                    for (; near != 0; near &= near - 1) visit(slots[done + std::countr_zero(near)]);
                }
            }
        });
    }

private:
    static constexpr int kDroppedBits = 8;

    static PackedPoint pack(Vec2 point) {
        return {static_cast<uint16_t>(point.x.raw >> kDroppedBits),
                static_cast<uint16_t>(point.y.raw >> kDroppedBits)};
    }
    void pack_bucket(const World& world, int32_t number);

    std::vector<uint32_t> starts_;  // by bucket: where it is in `points_`, or 0
    std::vector<int32_t> packed_;   // the numbers of those that are there
    std::vector<PackedPoint> points_;
    uint32_t next_point_ = 1;
};

}  // namespace lair::sim

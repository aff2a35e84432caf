// Finds what nearly touches a body, for many bodies while none moves. A bucket's positions are packed side by
// side when it is first needed, and then tested several at once. Scratch memory.
#pragma once

#include <algorithm>
#include <array>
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

    // Calls visit(Slot) for the solid living creatures within `range`, and for some further off. Once it has
    // said false, it gets only fixed ones. Of a heap of soft ones it gets a sample, which `salt` picks, so
    // the work for a body is bounded however dense the heap is.
    template <class Visit>
    void for_each_near(const World& world, Vec2 centre, Fixed range, uint32_t salt, Visit visit) {
        const int32_t reach = std::min((range.raw >> kDroppedBits) + 3, kPackedReach);  // with the rounding
        const int32_t limit = reach == kPackedReach ? std::numeric_limits<int32_t>::max() : reach * reach;
        bool wants_more = true;
        const auto scan = [&](uint32_t begin, uint32_t end, bool is_fixed) {
            for (; begin < end && (wants_more || is_fixed); begin += kLanes) {
                uint32_t near = which_near(&points_[begin], pack(centre), limit);
                near &= (1U << std::min<uint32_t>(kLanes, end - begin)) - 1;
                for (; near != 0 && (wants_more || is_fixed); near &= near - 1)
                    wants_more &= visit(slots_[begin + std::countr_zero(near)]);
            }
        };
        world.index.for_each_row(centre, range, [&](int32_t first, int32_t last) {
            for (int32_t number = first; number <= last; ++number) {
                if (places_[number] == 0) pack_bucket(world, number);
                const Bucket& bucket = buckets_[places_[number] - 1];
                scan(bucket.soft_end, bucket.end, true);
                if (bucket.heap == 0) [[likely]] {
                    scan(bucket.begin, bucket.soft_end, false);
                } else if (wants_more) {
                    heaps_[bucket.heap - 1].sample(centre, range, salt, scan);
                }
            }
        });
    }

private:
    static constexpr int kDroppedBits = 8;
    static constexpr int32_t kSide = 1 << map::Atlas::kBlockBits;  // of a bucket, in cells
    static constexpr uint32_t kLeastHeap = 128;                    // soft bodies in a bucket
    static constexpr uint32_t kMostOfRow = 3 * kLanes;

    // Places in `points_` and `slots_`. The soft bodies come before the fixed ones.
    struct Bucket {
        int32_t number = 0;
        uint32_t begin = 0;
        uint32_t soft_end = 0;
        uint32_t end = 0;
        uint32_t heap = 0;  // counting from 1
    };

    // The soft bodies of a crowded bucket, which are sorted by cell.
    struct Heap {
        template <class Scan>
        void sample(Vec2 centre, Fixed range, uint32_t salt, const Scan& scan) const {
            const auto line = [](Fixed at, int32_t from) {
                return std::clamp(at.floor() - from, 0, kSide - 1);
            };
            const int32_t left = line(centre.x - range, corner.x);
            const int32_t right = line(centre.x + range, corner.x);
            const int32_t top = line(centre.y - range, corner.y);
            const auto rows = static_cast<uint32_t>(line(centre.y + range, corner.y) - top + 1);
            // Or the first few would always lie on one side, and the heap would drift to the other.
            for (uint32_t turn = 0; turn < rows; ++turn) {
                const uint32_t row = (top + ((salt >> 24) + turn) % rows) * kSide;
                const uint32_t begin = starts[row + left];
                const uint32_t count = starts[row + right + 1] - begin;
                if (count == 0) continue;
                const uint32_t first = salt % count;
                const uint32_t last = first + std::min(count, kMostOfRow);
                scan(begin + first, begin + std::min(last, count), false);
                if (last > count) scan(begin, begin + last - count, false);
            }
        }

        map::Cell corner;
        std::array<uint32_t, kSide * kSide + 1> starts{};  // by cell, and the end of the last
    };

    static PackedPoint pack(Vec2 point) {
        return {static_cast<uint16_t>(point.x.raw >> kDroppedBits),
                static_cast<uint16_t>(point.y.raw >> kDroppedBits)};
    }

    void pack_bucket(const World& world, int32_t number);
    void sort_by_cell(const World& world, Bucket& bucket);

    std::vector<uint32_t> places_;  // by bucket: where it is in `buckets_`, counting from 1, or 0
    std::vector<Bucket> buckets_;
    std::vector<Heap> heaps_;
    std::vector<PackedPoint> points_;
    std::vector<Slot> slots_;
    std::vector<Slot> set_aside_;
};

}  // namespace lair::sim

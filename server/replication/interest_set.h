// The entities that are near a player in this tick, laid out bucket after bucket. A viewer's surroundings are
// then a few runs of rows, and looking is one pass over each run that leaves a byte for each row.
// It is all scratch memory, which each tick builds afresh.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "core/lanes.h"
#include "replication/units.h"
#include "sim/world.h"

namespace lair::replication {

// An index into an interest set. Row 0 is that of every entity which is not in it, and is never in view.
using Row = uint32_t;

constexpr PackedPoint pack(Vec2 point) {
    return {static_cast<uint16_t>(to_wire(point.x)), static_cast<uint16_t>(to_wire(point.y))};
}

// All the buckets that a square touches. Its centre is inside the map.
struct Square {
    Vec2 centre;
    Fixed reach;
};

class InterestSet {
public:
    // Any row can be read this far ahead in `slots`, and gives some slot of the world.
    static constexpr size_t kSpareSlots = 16;
    struct Run {
        Row begin = 0;
        Row end = 0;
    };

    // Takes every bucket that a view of `radius` from a player may touch, and those of `squares`.
    void lay_out(const sim::World& world, Fixed radius, std::span<const Square> squares);

    // By row.
    std::span<const Slot> slots() const { return {slots_.data(), size_}; }
    Row row_of(Slot slot) const { return rows_[slot]; }

    // By row. Fill them in before the first look.
    std::span<PackedPoint> points() { return {points_.data(), size_}; }
    void mark_dirty(Row row) { marks_[row] = kInView | kUnclaimed; }

    // Puts in view what is within the radius of `eye`, which is where a player is, and counts it. With a
    // radius too wide for `is_exact` it takes in more.
    size_t look(Vec2 eye);
    bool is_exact() const;
    // The same for all of a square that is in the interest set.
    size_t look_at_all(Square square);
    // Adds these rows to what the last look put in view, and counts those that are new.
    size_t look_also_at(std::span<const Row> rows);
    // Leaves nothing in view.
    void forget_look();

    // The rest are about the last look.
    std::span<const Run> runs() const { return runs_; }  // nothing outside them is in view
    bool is_in_view(Row row) const { return seen_[row] != 0; }
    // 1 if it is in view and is not dirty, or else 0.
    uint32_t quiet_bit(Row row) const { return seen_[row] & kQuiet; }
    void hide(Row row) { seen_[row] = 0; }
    void claim(Row row) { seen_[row] = kInView; }

    // Calls visit(Row), in rising order, for what is in view and has not been claimed.
    template <class Visit>
    void for_each_unclaimed(Visit visit) const {
        for (const Run run : runs_) {
            for (Row first = run.begin; first < run.end; first += kLanes) {
                const uint32_t in_run = (1U << std::min<uint32_t>(kLanes, run.end - first)) - 1;
                for (uint32_t bits = top_bits(&seen_[first]) & in_run; bits != 0; bits &= bits - 1)
                    visit(first + std::countr_zero(bits));
            }
        }
    }

private:
    static constexpr uint8_t kQuiet = 1;
    static constexpr uint8_t kInView = 2;
    static constexpr uint8_t kUnclaimed = 128;

    void want(Square square);
    void make_room(size_t rows);

    const sim::SpatialIndex* index_ = nullptr;
    Fixed radius_;
    std::vector<uint64_t> wanted_;   // a bit for each bucket
    std::vector<uint32_t> numbers_;  // of those buckets
    std::vector<Run> buckets_;       // stale for those that are not in the interest set
    std::vector<Row> rows_;          // by slot

    // By row.
    Row size_ = 0;
    std::vector<Slot> slots_;
    std::vector<PackedPoint> points_;
    std::vector<uint8_t> marks_;
    std::vector<uint8_t> seen_;  // the mark of what is in view; 0 outside `runs_`

    std::vector<Run> runs_;  // of the last look
};

}  // namespace lair::replication

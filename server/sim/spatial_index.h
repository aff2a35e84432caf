// Finds the entities near a point. It holds slots only, so a move within a bucket costs nothing.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/entity_id.h"
#include "core/fixed.h"

namespace lair::sim {

class SpatialIndex {
public:
    SpatialIndex(int32_t width, int32_t height);

    // Points are inside the map.
    int32_t bucket_of(Vec2 at) const { return line_of(at.y) * columns_ + line_of(at.x); }
    void insert(Slot slot, Vec2 at);
    void erase(Slot slot, Vec2 at);
    void move(Slot slot, Vec2 from, Vec2 to) {
        if (bucket_of(from) == bucket_of(to)) return;
        erase(slot, from);
        insert(slot, to);
    }

    // Calls visit(std::span<const Slot>) for each bucket that the square round `centre` touches. Buckets
    // are sorted, so the order depends on where entities are and not on how they got there.
    template <class Visit>
    void for_each_bucket(Vec2 centre, Fixed reach, Visit visit) const {
        const int32_t left = std::max(0, line_of(centre.x - reach));
        const int32_t right = std::min(columns_ - 1, line_of(centre.x + reach));
        const int32_t bottom = std::min(rows_ - 1, line_of(centre.y + reach));
        for (int32_t y = std::max(0, line_of(centre.y - reach)); y <= bottom; ++y) {
            for (int32_t x = left; x <= right; ++x) visit(std::span<const Slot>(buckets_[y * columns_ + x]));
        }
    }

private:
    static constexpr int kBucketBits = 4;  // 16 cells a side

    static int32_t line_of(Fixed coordinate) { return coordinate.floor() >> kBucketBits; }

    int32_t columns_;
    int32_t rows_;
    std::vector<std::vector<Slot>> buckets_;
};

}  // namespace lair::sim

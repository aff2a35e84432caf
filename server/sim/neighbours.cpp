#include "sim/neighbours.h"

#include <utility>

namespace lair::sim {

void Neighbours::forget(const World& world) {
    for (const Bucket& bucket : buckets_) places_[bucket.number] = 0;
    buckets_.clear();
    heaps_.clear();
    places_.resize(world.index.bucket_count());
    points_.resize(world.bodies.size() + kLanes);
    slots_.resize(world.bodies.size());
}

void Neighbours::pack_bucket(const World& world, int32_t number) {
    Bucket bucket{number, buckets_.empty() ? 0 : buckets_.back().end};
    bucket.end = bucket.begin;
    const auto add = [&](Slot slot) {
        slots_[bucket.end] = slot;
        points_[bucket.end++] = pack(world.bodies[slot].position);
    };
    set_aside_.clear();
    for (const Slot slot : world.index.bucket(number)) {
        const Body& body = world.bodies[slot];
        if (!body.is_living() || body.has(kNotSolid)) continue;
        body.has(kFixed) ? set_aside_.push_back(slot) : add(slot);
    }
    bucket.soft_end = bucket.end;
    for (const Slot slot : set_aside_) add(slot);
    if (bucket.soft_end - bucket.begin >= kLeastHeap) sort_by_cell(world, bucket);
    buckets_.push_back(bucket);
    places_[number] = static_cast<uint32_t>(buckets_.size());
}

// A counting sort.
void Neighbours::sort_by_cell(const World& world, Bucket& bucket) {
    Heap& heap = heaps_.emplace_back();
    bucket.heap = static_cast<uint32_t>(heaps_.size());
    set_aside_.assign(slots_.begin() + bucket.begin, slots_.begin() + bucket.soft_end);
    const map::Cell any = map::cell_of(world.bodies[set_aside_[0]].position);
    heap.corner = {any.x & -kSide, any.y & -kSide};
    const auto after_cell_of = [&](Slot slot) -> uint32_t& {
        const map::Cell cell = map::cell_of(world.bodies[slot].position);
        return heap.starts[(cell.y - heap.corner.y) * kSide + cell.x - heap.corner.x + 1];
    };
    for (const Slot slot : set_aside_) ++after_cell_of(slot);
    uint32_t next = bucket.begin;
    for (uint32_t& start : heap.starts) next += std::exchange(start, next);
    for (const Slot slot : set_aside_) {
        const uint32_t place = after_cell_of(slot)++;
        slots_[place] = slot;
        points_[place] = pack(world.bodies[slot].position);
    }
}

}  // namespace lair::sim

#include "sim/neighbours.h"

namespace lair::sim {

void Neighbours::forget(const World& world) {
    for (const int32_t number : packed_) starts_[number] = 0;
    packed_.clear();
    starts_.resize(world.index.bucket_count());
    points_.resize(world.bodies.size() + kLanes);
    next_point_ = 1;
}

void Neighbours::pack_bucket(const World& world, int32_t number) {
    packed_.push_back(number);
    starts_[number] = next_point_;
    for (const Slot slot : world.index.bucket(number))
        points_[next_point_++] = pack(world.bodies[slot].position);
}

}  // namespace lair::sim

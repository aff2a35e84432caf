// What some bots sent and received over some time.
#pragma once

#include <cstdint>

#include "bots/measuring/histogram.h"

namespace lair::bots {

struct Traffic {
    uint64_t snapshots = 0;
    uint64_t down_bytes = 0;
    uint64_t up_bytes = 0;
    uint64_t entities = 0;  // the size of the view, at each snapshot
    Histogram input_latency;
    Histogram lateness;  // from when an input was due until it was sent

    void add(const Traffic& other) {
        snapshots += other.snapshots;
        down_bytes += other.down_bytes;
        up_bytes += other.up_bytes;
        entities += other.entities;
        input_latency.add(other.input_latency);
        lateness.add(other.lateness);
    }
};

}  // namespace lair::bots

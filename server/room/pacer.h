// Decides from a client's acknowledgements whether it is behind. The socket cannot tell: the kernel's
// buffers hide seconds of snapshots.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/prefetch.h"
#include "core/tick.h"

namespace lair::room {

// `now` is the room's own count of ticks.
class Pacer {
public:
    explicit Pacer(int32_t tick_rate);

    void sent(Tick snapshot, int64_t now) { unacknowledged_.push_back({snapshot, now}); }
    // Says whether that is news.
    bool acknowledge(Tick snapshot, int64_t now);

    bool is_waiting() const { return !unacknowledged_.empty(); }
    void prefetch_samples() const { prefetch(unacknowledged_.data(), sizeof(Sent)); }
    bool is_behind(int64_t now) const {
        return is_waiting() && now - unacknowledged_[0].at > round_trip() + slack_;
    }

private:
    struct Sent {
        Tick snapshot;
        int64_t at = 0;
    };

    int64_t round_trip() const { return std::min(shortest_, shortest_before_); }

    int32_t tick_rate_;
    int32_t slack_;
    std::vector<Sent> unacknowledged_;  // bounded, as nothing is sent while the oldest is too old
    // The shortest round trips of two spans of samples. A stall gives few samples, so it is not taken for
    // a longer trip, while a real change of route is learnt.
    int64_t shortest_;
    int64_t shortest_before_;
    int32_t samples_ = 0;
};

}  // namespace lair::room

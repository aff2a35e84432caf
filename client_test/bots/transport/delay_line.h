// One direction of a slow network: it holds bytes back, and keeps their order as TCP does.
#pragma once

#include <cstdint>
#include <deque>
#include <random>
#include <string>
#include <string_view>

#include "bots/options.h"

namespace lair::bots {

class DelayLine {
public:
    // Bytes are held for `delay`, and at random up to `jitter` more.
    DelayLine(Duration delay, Duration jitter, uint32_t seed)
        : delay_(delay), jitter_(jitter), random_(seed) {}

    void push(std::string_view bytes, Time now);

    // Appends to `out` the bytes whose time has come.
    void release(Time now, std::string& out);

    void clear() { held_.clear(); }

    // Time::max() when it holds nothing.
    Time next_release() const { return held_.empty() ? Time::max() : held_.front().due; }

private:
    struct Packet {
        Time due;
        std::string bytes;
    };

    Duration delay_;
    Duration jitter_;
    std::minstd_rand random_;
    std::deque<Packet> held_;
};

}  // namespace lair::bots

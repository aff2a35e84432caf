// Smooth positions for drawing at any frame rate: it runs a little behind the newest snapshot, and
// blends the two on either side. The caller supplies the time.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <vector>

#include "client/view.h"

namespace lair::client {

struct Pose {
    uint32_t id = 0;
    uint32_t kind = 0;
    double x = 0;       // cells
    double y = 0;       // cells
    double facing = 0;  // turns, from 0 up to 1
};

class Interpolator {
public:
    // Seconds on any steady clock, such as a game's own.
    using Time = std::chrono::duration<double>;

    explicit Interpolator(double delay_ticks = 2) : delay_ticks_(delay_ticks) {}

    // Call it after each snapshot.
    void record(const View& view, Time now);

    // What to draw, in order of id. When snapshots stop, everything rests where it was seen last.
    std::vector<Pose> poses(Time now) const;

    // The fractional tick that poses() shows, and the same as a value for Input.view_delay.
    double tick_at(Time now) const;
    uint32_t view_delay(Time now) const;

private:
    struct Sample {
        Pose pose;
        uint32_t teleports = 0;
    };
    struct Frame {
        double tick = 0;
        std::vector<Sample> samples;  // in order of id
    };

    double delay_ticks_;
    uint64_t welcomes_ = 0;
    double tick_rate_ = 0;
    double tick_at_zero_ = 0;  // the estimate of the arriving tick, at time 0
    std::deque<Frame> frames_;
};

}  // namespace lair::client

// When a room's ticks are due. Deadlines are absolute, so the time that a tick takes does not slow the rate.
#pragma once

#include <chrono>
#include <cstdint>

namespace lair::host {

class TickSchedule {
public:
    using Time = std::chrono::steady_clock::time_point;

    // After a stall this many ticks are run back to back, and the rest are given up.
    static constexpr int64_t kMostCatchUp = 4;

    TickSchedule(int32_t tick_rate, Time start) : tick_rate_(tick_rate), start_(start) {}

    // The deadline of the next tick.
    Time next(Time now) {
        ++count_;
        while (deadline(count_ + kMostCatchUp) <= now) {
            ++count_;
            ++dropped_;
        }
        return deadline(count_);
    }

    int64_t dropped() const { return dropped_; }

private:
    Time deadline(int64_t count) const {
        constexpr int64_t kNanoseconds = 1'000'000'000;
        return start_ + std::chrono::seconds(count / tick_rate_) +
               std::chrono::nanoseconds(count % tick_rate_ * kNanoseconds / tick_rate_);
    }

    int32_t tick_rate_;
    Time start_;
    int64_t count_ = 0;
    int64_t dropped_ = 0;
};

}  // namespace lair::host

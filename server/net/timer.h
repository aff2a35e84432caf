// Calls an action later, on a loop.
#pragma once

#include <functional>
#include <memory>

#include "net/loop.h"

namespace lair::net {

// Destroying it cancels the wait.
class Timer {
public:
    explicit Timer(Loop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    // Each of these replaces the wait before it.
    void call_at(Clock::time_point when, std::function<void()> action);
    void call_after(Clock::duration time, std::function<void()> action);
    void call_every(Clock::duration time, const std::function<void()>& action);
    void cancel();

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace lair::net

// A thread that runs rooms. Others reach it only by posting to its loop.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "core/link_batch.h"
#include "host/event_log.h"
#include "net/loop.h"
#include "net/timer.h"

namespace lair::host {

class TickThread {
public:
    // A thread that has not turned for this long is hung.
    static constexpr auto kHangTime = std::chrono::seconds(5);

    TickThread(size_t number, EventLog& log, bool tries_io_uring);
    TickThread(const TickThread&) = delete;
    TickThread& operator=(const TickThread&) = delete;
    // Its rooms are closed, or have been told to close.
    ~TickThread();

    size_t number() const { return number_; }
    net::Loop& loop() { return loop_; }
    // On the thread itself.
    LinkBatch& links() { return *links_; }
    bool is_hung(net::Clock::time_point now) const { return now - turned_at_.load() > kHangTime; }

    // When a new room's ticks start. Rooms take turns among a few phases of the period: spread out, they do
    // not make one another late, and in groups they do not each wake the thread. On the thread itself.
    net::Clock::time_point next_start(int32_t tick_rate);

private:
    const size_t number_;
    std::unique_ptr<LinkBatch> links_;
    net::Loop loop_;
    net::Timer pulse_{loop_};
    std::atomic<net::Clock::time_point> turned_at_{net::Clock::now()};
    int64_t rooms_started_ = 0;
    std::thread thread_;
};

}  // namespace lair::host

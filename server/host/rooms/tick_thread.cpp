#include "host/rooms/tick_thread.h"

#include "net/socket_batch.h"

#include <string>

namespace lair::host {

TickThread::TickThread(size_t number, EventLog& log, bool tries_io_uring) : number_(number) {
    pulse_.call_every(std::chrono::seconds(1), [this] { turned_at_ = net::Clock::now(); });
    thread_ = std::thread([this, &log, tries_io_uring] {
        if (tries_io_uring) links_ = net::make_socket_batch();
        if (!links_) links_ = std::make_unique<LinkBatch>();
        loop_.run([&](const std::exception& fault) {
            log.warn("internal_error", std::string("a tick thread's task failed: ") + fault.what());
        });
    });
}

TickThread::~TickThread() {
    loop_.post([this] { pulse_.cancel(); });
    thread_.join();
}

net::Clock::time_point TickThread::next_start(int32_t tick_rate) {
    constexpr int64_t kPhases = 10;
    constexpr int64_t kStride = 3;  // so that the first few are far apart
    const net::Clock::time_point now = net::Clock::now();
    const net::Clock::duration period = net::Clock::duration(std::chrono::seconds(1)) / tick_rate;
    const net::Clock::duration phase = period * (rooms_started_++ * kStride % kPhases) / kPhases;
    return now - (now.time_since_epoch() - phase) % period;
}

}  // namespace lair::host

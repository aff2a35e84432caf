// Talks to the Agones sidecar, on a thread of its own. docs/agones.md has the life cycle.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "host/event_log.h"

namespace lair::host {

class Agones {
public:
    struct Report {
        bool is_healthy = true;
        int32_t seats = 0;
        bool is_over = false;  // it wants to be shut down
    };

    // The sidecar's port, if its variable is set. Throws if that is no port.
    static std::optional<uint16_t> find_port();

    Agones(uint16_t port, EventLog& log);

    // The sidecar gets one health ping for a report at most, so a front thread that hangs is noticed too.
    void report(Report report);
    bool is_allocated() const;

private:
    void run(const std::stop_token& stop);
    void talk(const Report& report);
    // The body of the answer, if it went well.
    std::optional<std::string> call(const std::string& method, const std::string& target,
                                    const std::string& json = "{}");

    uint16_t port_;
    EventLog& log_;

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Report> news_;
    bool is_allocated_ = false;

    // Its thread's own.
    bool is_ready_ = false;
    bool has_asked_for_shutdown_ = false;
    std::optional<int32_t> counted_seats_;
    std::string last_trouble_;

    std::jthread thread_;
};

}  // namespace lair::host

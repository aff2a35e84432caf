// Logs what clients cause. Each topic has its own allowance of lines, so that nobody can flood the log, nor
// hide one sort of line behind another. Any thread may write.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "core/rate_limit.h"

namespace lair::host {

class EventLog {
public:
    using Time = std::chrono::steady_clock::time_point;
    using Sink = std::function<void(bool is_warning, const std::string& line)>;

    // A topic gets this many lines at once, and then one a second.
    static constexpr int64_t kBurst = 20;

    explicit EventLog(Sink sink) : sink_(std::move(sink)) {}

    // Topics are a fixed few. `line` may hold anything: it is made printable.
    void write(const std::string& topic, bool is_warning, std::string_view line, Time now);
    void note(const std::string& topic, std::string_view line) {
        write(topic, false, line, Time::clock::now());
    }
    void warn(const std::string& topic, std::string_view line) {
        write(topic, true, line, Time::clock::now());
    }

    // "joined 3, left 2"
    std::string totals() const;

private:
    struct Topic {
        int64_t count = 0;
        int64_t unwritten = 0;
        RateLimit<Time> rate;
    };

    Sink sink_;
    mutable std::mutex mutex_;
    std::map<std::string, Topic> topics_;
};

}  // namespace lair::host

// The latest events, put into words as they arrive: whoever they name may be gone a tick later.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "client/view.h"

namespace lair::terminal {

struct LogLine {
    uint64_t tick = 0;
    std::string event;    // "hit"
    std::string details;  // "wolf#7 → Ada#3  10"
    uint32_t source = 0;
    uint32_t target = 0;
};

class EventLog {
public:
    // Call it after each snapshot.
    void record(const client::View& view);

    const std::deque<LogLine>& lines() const { return lines_; }  // oldest first

    // Whether `id` was hit in the last fifth of a second.
    bool just_hit(const client::View& view, uint32_t id) const;

private:
    std::deque<LogLine> lines_;
};

}  // namespace lair::terminal

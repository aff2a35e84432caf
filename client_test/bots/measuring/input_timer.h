// Input latency: from when an input was due until a snapshot covers it. Counting from when it was due,
// not sent, keeps a stall of the bots themselves from hiding.
#pragma once

#include <cstdint>
#include <deque>

#include "bots/measuring/histogram.h"
#include "bots/options.h"

namespace lair::bots {

// One bot's inputs that no snapshot has covered yet.
class InputTimer {
public:
    void sent(uint32_t sequence, Time due) { waiting_.push_back({sequence, due}); }

    void covered(uint32_t last_input, Time now, Histogram& latencies);

    // For inputs that the server will never apply.
    void forget() { waiting_.clear(); }

    // Adds the time so far of each input that has waited for longer than the last one covered did. So a
    // stall shows even if the run or the connection ends before it does.
    void add_overdue(Time now, Histogram& latencies) const;

private:
    struct Waiting {
        uint32_t sequence = 0;
        Time due;
    };

    std::deque<Waiting> waiting_;
    Duration last_latency_{};
};

}  // namespace lair::bots

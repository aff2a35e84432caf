#include "bots/measuring/input_timer.h"

namespace lair::bots {

void InputTimer::covered(uint32_t last_input, Time now, Histogram& latencies) {
    for (; !waiting_.empty() && waiting_.front().sequence <= last_input; waiting_.pop_front()) {
        last_latency_ = now - waiting_.front().due;
        latencies.add(last_latency_);
    }
}

void InputTimer::add_overdue(Time now, Histogram& latencies) const {
    for (const Waiting& input : waiting_) {
        if (now - input.due > last_latency_) latencies.add(now - input.due);
    }
}

}  // namespace lair::bots

#include "bots/measuring/latency.h"

namespace lair::bots {

void Histogram::add(Duration duration) {
    ++counts_[duration / std::chrono::microseconds(100)];
    ++total_;
}

void Histogram::add(const Histogram& other) {
    for (const auto& [tenths, count] : other.counts_) counts_[tenths] += count;
    total_ += other.total_;
}

double Histogram::percentile_ms(double share) const {
    uint64_t seen = 0;
    for (const auto& [tenths, count] : counts_) {
        seen += count;
        if (static_cast<double>(seen) >= share * static_cast<double>(total_))
            return static_cast<double>(tenths) / 10;
    }
    return 0;
}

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

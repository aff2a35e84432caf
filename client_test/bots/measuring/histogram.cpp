#include "bots/measuring/histogram.h"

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

}  // namespace lair::bots

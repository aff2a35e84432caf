// Durations, to a tenth of a millisecond.
#pragma once

#include <cstdint>
#include <map>

#include "bots/options.h"

namespace lair::bots {

class Histogram {
public:
    void add(Duration duration);
    void add(const Histogram& other);

    uint64_t size() const { return total_; }

    // The least duration that `share` of the samples do not exceed, in milliseconds; 0 with no samples.
    double percentile_ms(double share) const;

private:
    std::map<int64_t, uint64_t> counts_;  // by tenths of a millisecond
    uint64_t total_ = 0;
};

}  // namespace lair::bots

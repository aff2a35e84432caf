// Turns what the bots count into figures, for each profile and in total. The caller supplies the time.
#pragma once

#include <cstdint>
#include <vector>

#include "bots/measuring/report.h"
#include "bots/measuring/timeline.h"
#include "bots/measuring/traffic.h"
#include "bots/options.h"

namespace lair::bots {

class Tally {
public:
    Tally(const Mix& mix, Time epoch);

    // Where the bots of a share of the mix count.
    Traffic& traffic(uint32_t share) { return shares_[share].fresh; }

    void on_join(uint32_t share);
    void on_disconnect(uint32_t share);
    void on_sleep(Duration duration);

    // Starts the time that measure() covers.
    void restart(Time now);

    // Fills in what is measured: the time, the figures, the profiles and the strain. `overdue` is empty,
    // or has for each share the inputs that still wait.
    void measure(Time now, const std::vector<Histogram>& overdue, Report& report);

    // Covers the time since the last call.
    Moment take_moment(Time now, const std::vector<Histogram>& overdue);

private:
    struct OfShare {
        ProfileReport counts;
        bool steady = true;
        Traffic fresh;
        Traffic since_restart;
        Traffic since_moment;
        uint32_t bots_at_moment = 0;
    };

    void collect();

    std::vector<OfShare> shares_;
    Time epoch_;
    Time restarted_at_;
    Time moment_at_;
    Duration slept_since_restart_{};
    Duration slept_since_moment_{};
};

}  // namespace lair::bots

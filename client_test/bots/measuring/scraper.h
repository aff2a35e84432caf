// Reads the server's tick times from /metrics during a run. It shares the bots' thread and never waits, so
// an endpoint that is slow or absent costs them nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bots/measuring/tick_histogram.h"
#include "bots/measuring/timeline.h"
#include "bots/transport/address.h"
#include "client/socket.h"

namespace lair::bots {

class Scraper {
public:
    // Looks the name up, which may block. Throws for an address that is malformed or unknown.
    explicit Scraper(std::string_view address);

    // Goes as far as it can at once. `at` is the time on the timeline.
    void poll(double at, Timeline& timeline);

private:
    bool exchange();
    void record(double at, Timeline& timeline);

    Address address_;
    std::vector<client::Endpoint> endpoints_;
    size_t endpoint_ = 0;  // after a failure the next is tried
    std::optional<client::Socket> socket_;
    std::string request_;  // what is left to send
    std::string answer_;
    double asked_at_ = 0;
    double next_at_ = 0;
    std::optional<TickHistogram> last_;
};

}  // namespace lair::bots

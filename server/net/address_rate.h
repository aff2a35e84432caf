// Limits how often one address may do something. Loopback and the `trusted` networks have no limit.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "core/rate_limit.h"
#include "net/networks.h"

namespace lair::net {

// A minute's worth may come at once.
class AddressRate {
public:
    using Time = std::chrono::steady_clock::time_point;

    // Throws std::invalid_argument.
    AddressRate(int32_t per_minute, const std::vector<std::string>& trusted);

    bool allow(const std::string& ip, Time now);
    // How many addresses it remembers.
    size_t size() const { return limits_.size(); }

private:
    Time::duration cost_;
    Networks exempt_;
    std::map<Address, RateLimit<Time>> limits_;
    Time swept_at_;
};

}  // namespace lair::net

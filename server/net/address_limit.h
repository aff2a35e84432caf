// Limits on what one address may do. Loopback and the `trusted` networks ("10.0.0.0/8") have none. The
// constructors throw std::invalid_argument.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "net/networks.h"

namespace lair::net {

// Connections at once. Tickets do not outlive their limit, and are destroyed on its thread.
class AddressLimit {
public:
    // Holds one place until it is destroyed.
    using Ticket = std::shared_ptr<void>;

    AddressLimit(int32_t most, const std::vector<std::string>& trusted);

    // Null when the address is at its limit.
    Ticket admit(const std::string& ip);

private:
    int32_t most_;
    Networks exempt_;
    std::map<Address, int32_t> counts_;
};

// Deeds a minute. A minute's worth may come at once.
class AddressRate {
public:
    using Time = std::chrono::steady_clock::time_point;

    AddressRate(int32_t per_minute, const std::vector<std::string>& trusted);

    bool allow(const std::string& ip, Time now);
    size_t addresses_remembered() const { return paid_until_.size(); }

private:
    Time::duration cost_;
    Networks exempt_;
    std::map<Address, Time> paid_until_;
    Time swept_at_;
};

}  // namespace lair::net

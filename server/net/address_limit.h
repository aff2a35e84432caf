// Limits how many connections one address may have at once. Loopback and the `trusted` networks
// ("10.0.0.0/8") have no limit.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "net/networks.h"

namespace lair::net {

// Tickets do not outlive their limit, and are destroyed on its thread.
class AddressLimit {
public:
    // Holds one place until it is destroyed.
    using Ticket = std::shared_ptr<void>;

    // Throws std::invalid_argument.
    AddressLimit(int32_t most, const std::vector<std::string>& trusted);

    // Null when the address is at its limit.
    Ticket admit(const std::string& ip);

private:
    int32_t most_;
    Networks exempt_;
    std::map<Address, int32_t> counts_;
};

}  // namespace lair::net

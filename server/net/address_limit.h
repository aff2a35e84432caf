// Counts the connections from each address.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace lair::net {

// Tickets do not outlive their limit.
class AddressLimit {
public:
    // Holds one place until it is destroyed.
    using Ticket = std::shared_ptr<void>;

    // Loopback and the `trusted` networks ("10.0.0.0/8") have no limit. Throws std::invalid_argument.
    AddressLimit(int32_t most, const std::vector<std::string>& trusted);

    // Null when the address is at its limit. An IPv6 address counts by its /64, which one host usually owns
    // whole.
    Ticket admit(const std::string& address);

private:
    using Address = std::array<uint8_t, 16>;  // IPv4 is mapped into IPv6

    struct Network {
        Address address;
        int bits;
    };

    static Network parse(const std::string& text);
    static Address prefix(Address address, int bits);

    int32_t most_;
    std::vector<Network> exempt_;
    std::map<Address, int32_t> counts_;
};

}  // namespace lair::net

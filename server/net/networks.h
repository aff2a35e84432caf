// IP addresses, and sets of networks.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lair::net {

using Address = std::array<uint8_t, 16>;  // IPv4 is mapped into IPv6

std::optional<Address> parse_address(const std::string& text);

// What limits count by: an IPv4 address, or an IPv6 address's /64, which one host usually owns whole.
Address owner_of(Address address);

class Networks {
public:
    // Each is like "10.0.0.0/8", or a bare address. Throws std::invalid_argument.
    explicit Networks(const std::vector<std::string>& networks);

    // These, and loopback.
    static Networks with_loopback(std::vector<std::string> networks = {});

    bool contains(Address address) const;

private:
    struct Network {
        Address address;
        int bits;
    };

    static Network parse(const std::string& text);

    std::vector<Network> networks_;
};

}  // namespace lair::net

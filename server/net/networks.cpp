#include "net/networks.h"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <stdexcept>

namespace lair::net {
namespace {

namespace ip = boost::asio::ip;

Address prefix(Address address, int bits) {
    for (uint8_t& byte : address) {
        byte &= static_cast<uint8_t>(0xff00 >> std::clamp(bits, 0, 8));
        bits -= 8;
    }
    return address;
}

Address mapped(const ip::address_v4& address) {
    return ip::make_address_v6(ip::v4_mapped, address).to_bytes();
}

}  // namespace

std::optional<Address> parse_address(const std::string& text) {
    boost::system::error_code error;
    const ip::address address = ip::make_address(text, error);
    if (error) return std::nullopt;
    return address.is_v4() ? mapped(address.to_v4()) : address.to_v6().to_bytes();
}

Address owner_of(Address address) {
    return ip::address_v6(address).is_v4_mapped() ? address : prefix(address, 64);
}

Networks::Network Networks::parse(const std::string& text) {
    constexpr int kMappedBits = 96;
    const bool is_bare = text.find('/') == std::string::npos;
    try {
        if (text.find(':') != std::string::npos) {
            const ip::network_v6 network = ip::make_network_v6(is_bare ? text + "/128" : text);
            return {network.address().to_bytes(), network.prefix_length()};
        }
        const ip::network_v4 network = ip::make_network_v4(is_bare ? text + "/32" : text);
        return {mapped(network.address()), kMappedBits + network.prefix_length()};
    } catch (const std::exception&) {
        throw std::invalid_argument("'" + text + "' is not a network such as 10.0.0.0/8 or fd00::/8");
    }
}

Networks::Networks(const std::vector<std::string>& networks) {
    for (const std::string& network : networks) networks_.push_back(parse(network));
}

Networks Networks::with_loopback(std::vector<std::string> networks) {
    networks.insert(networks.end(), {"127.0.0.0/8", "::1"});
    return Networks(networks);
}

bool Networks::contains(Address address) const {
    return std::any_of(networks_.begin(), networks_.end(), [&](const Network& network) {
        return prefix(address, network.bits) == prefix(network.address, network.bits);
    });
}

}  // namespace lair::net

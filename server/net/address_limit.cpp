#include "net/address_limit.h"

#include <algorithm>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <stdexcept>

namespace lair::net {

namespace ip = boost::asio::ip;

AddressLimit::Network AddressLimit::parse(const std::string& text) {
    constexpr int kMappedBits = 96;
    const bool is_bare = text.find('/') == std::string::npos;
    try {
        if (text.find(':') != std::string::npos) {
            const ip::network_v6 network = ip::make_network_v6(is_bare ? text + "/128" : text);
            return {network.address().to_bytes(), network.prefix_length()};
        }
        const ip::network_v4 network = ip::make_network_v4(is_bare ? text + "/32" : text);
        return {ip::make_address_v6(ip::v4_mapped, network.address()).to_bytes(),
                kMappedBits + network.prefix_length()};
    } catch (const std::exception&) {
        throw std::invalid_argument("'" + text + "' is not a network such as 10.0.0.0/8 or fd00::/8");
    }
}

AddressLimit::Address AddressLimit::prefix(Address address, int bits) {
    for (uint8_t& byte : address) {
        byte &= static_cast<uint8_t>(0xff00 >> std::clamp(bits, 0, 8));
        bits -= 8;
    }
    return address;
}

AddressLimit::AddressLimit(int32_t most, const std::vector<std::string>& trusted)
    : most_(most), exempt_{parse("127.0.0.0/8"), parse("::1")} {
    for (const std::string& network : trusted) exempt_.push_back(parse(network));
}

AddressLimit::Ticket AddressLimit::admit(const std::string& address) {
    const Address whole = parse(address).address;
    for (const Network& network : exempt_) {
        if (prefix(whole, network.bits) == prefix(network.address, network.bits)) return {this, [](void*) {}};
    }
    const auto entry =
        counts_.try_emplace(ip::address_v6(whole).is_v4_mapped() ? whole : prefix(whole, 64)).first;
    if (entry->second >= most_) return nullptr;
    ++entry->second;
    return {this, [this, entry](void*) {
                if (--entry->second == 0) counts_.erase(entry);
            }};
}

}  // namespace lair::net

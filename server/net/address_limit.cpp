#include "net/address_limit.h"

namespace lair::net {

AddressLimit::AddressLimit(int32_t most, const std::vector<std::string>& trusted)
    : most_(most), exempt_(Networks::with_loopback(trusted)) {}

AddressLimit::Ticket AddressLimit::admit(const std::string& ip) {
    const Address address = parse_address(ip).value_or(Address{});
    if (exempt_.contains(address)) return {this, [](void*) {}};
    const auto entry = counts_.try_emplace(owner_of(address)).first;
    if (entry->second >= most_) return nullptr;
    ++entry->second;
    return {this, [this, entry](void*) {
                if (--entry->second == 0) counts_.erase(entry);
            }};
}

}  // namespace lair::net

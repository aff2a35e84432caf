#include "net/address_limit.h"

#include <algorithm>

namespace lair::net {
namespace {

constexpr AddressRate::Time::duration kMinute = std::chrono::minutes(1);

}  // namespace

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

AddressRate::AddressRate(int32_t per_minute, const std::vector<std::string>& trusted)
    : cost_(kMinute / per_minute), exempt_(Networks::with_loopback(trusted)) {}

bool AddressRate::allow(const std::string& ip, Time now) {
    const Address address = parse_address(ip).value_or(Address{});
    if (exempt_.contains(address)) return true;
    if (now >= swept_at_ + kMinute) {
        std::erase_if(paid_until_, [&](const auto& entry) { return entry.second <= now; });
        swept_at_ = now;
    }
    Time& paid_until = paid_until_[owner_of(address)];
    const Time with_this = std::max(paid_until, now) + cost_;
    if (with_this > now + kMinute) return false;
    paid_until = with_this;
    return true;
}

}  // namespace lair::net

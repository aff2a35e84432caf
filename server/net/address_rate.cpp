#include "net/address_rate.h"

namespace lair::net {
namespace {

constexpr AddressRate::Time::duration kMinute = std::chrono::minutes(1);

}  // namespace

AddressRate::AddressRate(int32_t per_minute, const std::vector<std::string>& trusted)
    : cost_(kMinute / per_minute), exempt_(Networks::with_loopback(trusted)) {}

bool AddressRate::allow(const std::string& ip, Time now) {
    const Address address = parse_address(ip).value_or(Address{});
    if (exempt_.contains(address)) return true;
    if (now >= swept_at_ + kMinute) {
        std::erase_if(limits_, [&](const auto& entry) { return entry.second.is_paid(now); });
        swept_at_ = now;
    }
    return limits_[owner_of(address)].allow(now, cost_, kMinute);
}

}  // namespace lair::net

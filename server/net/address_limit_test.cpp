#include "net/address_limit.h"
#include "net/address_rate.h"

#include <gtest/gtest.h>

namespace lair::net {
namespace {

TEST(AddressLimit, AnAddressHasItsPlacesAndGetsThemBack) {
    AddressLimit limit(1, {});
    AddressLimit::Ticket first = limit.admit("192.0.2.1");
    EXPECT_TRUE(first);
    EXPECT_FALSE(limit.admit("192.0.2.1"));
    EXPECT_FALSE(limit.admit("::ffff:192.0.2.1"));
    EXPECT_TRUE(limit.admit("192.0.2.2"));
    first.reset();
    EXPECT_TRUE(limit.admit("192.0.2.1"));
}

TEST(AddressLimit, AnIpv6HostCountsByItsNetwork) {
    AddressLimit limit(1, {});
    const AddressLimit::Ticket first = limit.admit("2001:db8::1");
    EXPECT_FALSE(limit.admit("2001:db8::2"));
    EXPECT_TRUE(limit.admit("2001:db8:0:1::1"));
}

TEST(AddressLimit, LoopbackAndTrustedNetworksAreExempt) {
    AddressLimit limit(1, {"198.51.100.0/25"});
    for (const char* address : {"127.0.0.9", "::1", "198.51.100.127", "198.51.100.128"}) {
        const AddressLimit::Ticket first = limit.admit(address);
        EXPECT_EQ(limit.admit(address) == nullptr, std::string(address) == "198.51.100.128") << address;
    }
    EXPECT_THROW(AddressLimit(1, {"198.51.100.0/99"}), std::invalid_argument);
}

TEST(AddressRate, AMinutesWorthComesAtOnceAndThenOneAtATime) {
    using namespace std::chrono_literals;
    AddressRate rate(6, {"198.51.100.0/24"});
    const AddressRate::Time start = AddressRate::Time() + 1h;
    for (int i = 0; i < 6; ++i) EXPECT_TRUE(rate.allow("192.0.2.1", start));
    EXPECT_FALSE(rate.allow("192.0.2.1", start + 9s));
    EXPECT_TRUE(rate.allow("192.0.2.1", start + 10s));
    EXPECT_FALSE(rate.allow("192.0.2.1", start + 10s));
    for (int i = 0; i < 100; ++i) EXPECT_TRUE(rate.allow("198.51.100.1", start + 10s));
    EXPECT_TRUE(rate.allow("192.0.2.2", start + 10min));
    EXPECT_EQ(rate.size(), 1U);
}

}  // namespace
}  // namespace lair::net

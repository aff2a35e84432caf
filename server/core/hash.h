// A 64-bit hash of a sequence of integers, the same on every platform. Not for secrets.
#pragma once

#include <cstdint>

namespace lair {

// SplitMix64's finaliser: every input bit reaches every output bit.
constexpr uint64_t scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

class Hash {
public:
    constexpr Hash& add(uint64_t word) {
        value_ = scramble(value_ + word + 0x9e3779b97f4a7c15);
        return *this;
    }
    constexpr uint64_t value() const { return value_; }

private:
    uint64_t value_ = 0;
};

}  // namespace lair

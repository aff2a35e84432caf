// Keyed random numbers. A stream depends on its key alone, so one monster's luck never depends on how
// many numbers the others drew, and there is no generator state to save.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/fixed.h"
#include "core/hash.h"

namespace lair {

class Random {
public:
    constexpr Random(std::initializer_list<uint64_t> key) {
        for (const uint64_t word : key) state_.add(word);
    }

    constexpr uint64_t next() { return state_.add(0).value(); }

    // From 0 to bound - 1.
    constexpr uint32_t below(uint32_t bound) { return static_cast<uint32_t>(((next() >> 32) * bound) >> 32); }

    // Both ends included.
    constexpr int32_t between(int32_t low, int32_t high) {
        return low + static_cast<int32_t>(below(static_cast<uint32_t>(high - low) + 1));
    }
    constexpr Fixed between(Fixed low, Fixed high) { return {between(low.raw, high.raw)}; }

    // One of `items`, which is not empty, with a chance in proportion to its `weight`. The last, if all are
    // 0.
    template <class Items>
    constexpr const auto& by_weight(const Items& items) {
        uint32_t total = 0;
        for (const auto& item : items) total += item.weight;
        uint32_t roll = below(total);
        for (const auto& item : items) {
            if (roll < item.weight) return item;
            roll -= item.weight;
        }
        return items.back();
    }

private:
    Hash state_;
};

}  // namespace lair

// A set of slots, one bit each, visited in rising order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/entity_id.h"

namespace lair {

class SlotSet {
public:
    void set(Slot slot, bool member) {
        if (slot / 64 >= words_.size()) words_.resize(slot / 64 + 1);
        const uint64_t bit = uint64_t{1} << (slot % 64);
        words_[slot / 64] = member ? words_[slot / 64] | bit : words_[slot / 64] & ~bit;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for_each(0, static_cast<Slot>(words_.size() * 64), visit);
    }

    // From `first` up to `end`, which are multiples of 64.
    template <class Visit>
    void for_each(Slot first, Slot end, Visit visit) const {
        const size_t words = std::min<size_t>(words_.size(), end / 64);
        for (size_t index = first / 64; index < words; ++index) {
            for (uint64_t word = words_[index]; word != 0; word &= word - 1) {
                visit(static_cast<Slot>(index * 64 + std::countr_zero(word)));
            }
        }
    }

private:
    std::vector<uint64_t> words_;
};

}  // namespace lair

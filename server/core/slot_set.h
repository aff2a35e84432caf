// A set of slots, one bit each, visited in rising order.
#pragma once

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

    // `visit` may remove the slot that it is given.
    template <class Visit>
    void for_each(Visit visit) const {
        for (size_t index = 0; index < words_.size(); ++index) {
            for (uint64_t word = words_[index]; word != 0; word &= word - 1) {
                visit(static_cast<Slot>(index * 64 + std::countr_zero(word)));
            }
        }
    }

private:
    std::vector<uint64_t> words_;
};

}  // namespace lair

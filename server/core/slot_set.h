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
    bool contains(Slot slot) const {
        return slot / 64 < words_.size() && (words_[slot / 64] & bit(slot)) != 0;
    }

    void insert(Slot slot) {
        if (slot / 64 >= words_.size()) [[unlikely]]
            words_.resize(slot / 64 + 1);
        words_[slot / 64] |= bit(slot);
    }

    void erase(Slot slot) {
        if (slot / 64 < words_.size()) words_[slot / 64] &= ~bit(slot);
    }

    void set(Slot slot, bool is_member) { is_member ? insert(slot) : erase(slot); }
    void clear() { std::fill(words_.begin(), words_.end(), 0); }

    // `visit` may erase the slot that it is given.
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
    static uint64_t bit(Slot slot) { return uint64_t{1} << (slot % 64); }

    std::vector<uint64_t> words_;
};

}  // namespace lair

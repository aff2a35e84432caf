// Rows by slot, for data that most entities lack. A slot with no row reads as a row at its defaults.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/entity_id.h"

namespace lair {

template <class Row>
class SparseTable {
public:
    using value_type = Row;

    bool contains(Slot slot) const { return slot < numbers_.size() && numbers_[slot] != 0; }
    const Row& operator[](Slot slot) const { return contains(slot) ? rows_[numbers_[slot] - 1] : kDefault; }

    // Adds the row if there is none. It stays at its address until it is erased.
    Row& edit(Slot slot) {
        if (!contains(slot)) add(slot);
        return rows_[numbers_[slot] - 1];
    }

    void erase(Slot slot) {
        if (!contains(slot)) return;
        rows_[numbers_[slot] - 1] = {};
        unused_.push_back(numbers_[slot]);
        numbers_[slot] = 0;
    }

    // Calls visit(Slot) for each slot that has a row, in rising order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Slot slot = 0; slot < numbers_.size(); ++slot) {
            if (numbers_[slot] != 0) visit(slot);
        }
    }

private:
    [[gnu::noinline]] void add(Slot slot) {
        if (slot >= numbers_.size()) numbers_.resize(slot + 1);
        if (unused_.empty()) {
            rows_.emplace_back();
            unused_.push_back(static_cast<uint32_t>(rows_.size()));
        }
        numbers_[slot] = unused_.back();
        unused_.pop_back();
    }

    static inline const Row kDefault{};

    std::vector<uint32_t> numbers_;  // by slot: its row, counting from 1
    std::deque<Row> rows_;
    std::vector<uint32_t> unused_;
};

}  // namespace lair

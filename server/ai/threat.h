// Who has hurt a monster, and how much.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/entity_id.h"

namespace lair::ai {

struct ThreatTable {
    struct Entry {
        EntityId player;
        int64_t threat = 0;
    };

    // When they are all taken, the least gives way.
    std::array<Entry, 8> entries{};

    int64_t of(EntityId player) const {
        for (const Entry& entry : entries) {
            if (entry.player == player) return entry.threat;
        }
        return 0;
    }

    void add(EntityId player, int64_t amount) {
        Entry* least = entries.data();
        for (Entry& entry : entries) {
            if (entry.player == player) {
                entry.threat += amount;
                return;
            }
            if (entry.threat < least->threat) least = &entry;
        }
        *least = {player, amount};
    }

    void drop(EntityId player) {
        for (Entry& entry : entries) {
            if (entry.player == player) entry = {};
        }
    }

    const Entry& top() const {
        return *std::max_element(entries.begin(), entries.end(),
                                 [](const Entry& a, const Entry& b) { return a.threat < b.threat; });
    }
};
LAIR_FIELDS(ThreatTable::Entry, player, threat)
LAIR_FIELDS(ThreatTable, entries)

}  // namespace lair::ai

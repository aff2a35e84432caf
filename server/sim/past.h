// Where creatures stood in the last few ticks, so that a shot can be judged against what its shooter saw.
#pragma once

#include <vector>

#include "core/entity_id.h"
#include "core/fixed.h"
#include "core/tick.h"

namespace lair::sim {

// Parts of a tick in a rewind.
inline constexpr int32_t kRewindSteps = 256;

// Only moves are noted, so what stands still costs nothing.
struct Past {
    struct Move {
        Tick tick;
        Vec2 from;
    };

    Ticks depth = 0;          // 0 in a world where nothing is rewound
    std::vector<Move> moves;  // a ring of `depth` for each slot

    void note(Slot slot, Tick now, Vec2 from) {
        if (depth == 0) return;
        Move& move = moves[size_t{slot} * depth + now.count % depth];
        if (move.tick != now) move = {now, from};
    }

    void forget(Slot slot) {
        for (Ticks i = 0; i < depth; ++i) moves[size_t{slot} * depth + i] = {};
    }

    // `rewind` is less than `depth` ticks.
    Vec2 position(Slot slot, Vec2 current, Tick now, int32_t rewind) const {
        for (Tick tick = now; rewind > 0 && tick; tick = tick - 1, rewind -= kRewindSteps) {
            const Move& move = moves[size_t{slot} * depth + tick.count % depth];
            if (move.tick != tick) continue;
            current = rewind >= kRewindSteps
                          ? move.from
                          : current + (move.from - current) * Fixed::ratio(rewind, kRewindSteps);
        }
        return current;
    }
};

}  // namespace lair::sim

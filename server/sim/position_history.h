// Where creatures stood in the last few ticks, so that a shot can be judged against what its shooter saw.
#pragma once

#include <vector>

#include "core/fixed.h"
#include "core/tick.h"

namespace lair::sim {

// Parts of a tick in a rewind.
inline constexpr int32_t kRewindSteps = 256;

// One entity's. Only moves are noted, so what stands still costs nothing.
struct PositionHistory {
    struct Move {
        Tick tick;
        Vec2 from;
    };

    std::vector<Move> moves;  // a ring

    void note(Ticks depth, Tick now, Vec2 from) {
        moves.resize(depth);
        Move& move = moves[now.count % depth];
        if (move.tick != now) move = {now, from};
    }

    // `rewind` is less than the depth.
    Vec2 position(Vec2 current, Tick now, int32_t rewind) const {
        for (Tick tick = now; rewind > 0 && tick && !moves.empty(); tick = tick - 1, rewind -= kRewindSteps) {
            const Move& move = moves[tick.count % moves.size()];
            if (move.tick != tick) continue;
            current = rewind >= kRewindSteps
                          ? move.from
                          : current + (move.from - current) * Fixed::ratio(rewind, kRewindSteps);
        }
        return current;
    }
};
LAIR_FIELDS(PositionHistory::Move, tick, from)
LAIR_FIELDS(PositionHistory, moves)

}  // namespace lair::sim

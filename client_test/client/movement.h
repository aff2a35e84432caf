// The movement step of docs/clients/protocol.md, for drawing one's own player ahead of the server.
#pragma once

#include <cstdint>

#include "client/view.h"

namespace lair::client {

// In exact units, as Self.x and Self.y.
struct ExactPosition {
    int32_t x = 0;
    int32_t y = 0;

    bool operator==(const ExactPosition&) const = default;
};

// Where one input takes a player in a MOVEMENT_FREE world, at the speed and radius of View::status().
// A player who cannot move stays at `from`. The input is for the tick `ticks_ahead` after the view's: up to
// Status.thrust_ends_tick, the step of a push or a dash takes its place.
ExactPosition step_player(const View& view, ExactPosition from, int32_t move_x, int32_t move_y,
                          uint32_t ticks_ahead = 1);

}  // namespace lair::client

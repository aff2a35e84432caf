// Turns key presses into the moves of a grid world. It counts ticks and does not wait for the server,
// so a press is one step whatever the latency.
#pragma once

#include <cstdint>
#include <optional>

#include "client/geometry.h"

namespace lair::terminal {

class Stepper {
public:
    // The newest order waits for the step under way. A run goes on to a wall or the next order.
    void order(client::Square direction, bool run);

    // Call it once a tick. It gives a cell along an axis, or none.
    client::Square next_move(const client::View& view);

private:
    std::optional<client::Square> ordered_;
    client::Square direction_;
    bool running_ = false;
    int64_t ticks_left_ = 0;  // of the step under way
};

}  // namespace lair::terminal

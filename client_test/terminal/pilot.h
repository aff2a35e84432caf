// Turns key presses into inputs. A terminal reports no key release, so a press is an order that ends
// by itself: walk to the centre of the next cell, or run until something is in the way.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "client/movement.h"
#include "client/view.h"
#include "terminal/stepper.h"

namespace lair::terminal {

using client::Square;

Square square_of(client::ExactPosition position);

class Pilot {
public:
    // `direction` is one cell along an axis. A step across one that is under way makes a diagonal,
    // except in a grid world.
    void walk(const client::View& view, Square direction);
    void run(const client::View& view, Square direction);
    void press(uint32_t button) { buttons_ |= 1U << button; }

    // Call it once a tick, and send the result as input number `sequence`.
    v1::Input next_input(const client::View& view, uint32_t sequence);

    // Where the player will be when the server has applied the inputs so far.
    client::ExactPosition position(const client::View& view) const;

private:
    struct Move {
        uint32_t sequence = 0;
        int32_t x = 0;
        int32_t y = 0;
    };

    void head(const client::View& view, Square direction);
    Move steer(const client::View& view);

    Stepper stepper_;  // steers in a grid world, in place of the three below
    std::optional<Square> goal_;
    std::optional<Square> running_;
    int64_t patience_ = 0;  // inputs left in which to reach the goal
    uint32_t buttons_ = 0;
    std::deque<Move> unapplied_;
};

}  // namespace lair::terminal

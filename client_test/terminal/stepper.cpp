#include "terminal/stepper.h"

#include <algorithm>

#include "wire/constants.h"

namespace lair::terminal {

void Stepper::order(client::Square direction, bool run) {
    ordered_ = direction;
    running_ = run;
}

client::Square Stepper::next_move(const client::View& view) {
    if (!view.status().can_move()) *this = {};
    const int64_t speed = std::max(view.status().speed(), 1U);
    const int64_t step_ticks = (wire::kExactUnits + speed - 1) / speed;
    if (ticks_left_ == 0) {
        const client::Square ahead = client::square_at(client::own_spot(view)) + direction_;
        if (!ordered_ && view.is_wall(ahead.x, ahead.y)) running_ = false;
        if (!ordered_ && !running_) return {};
        direction_ = ordered_.value_or(direction_);
        ordered_.reset();
        ticks_left_ = step_ticks;
    }
    // The server finishes a step by itself. Asking through the first half of it allows for an input that
    // comes early or late, and can never start a second step.
    return 2 * ticks_left_-- > step_ticks || running_ ? direction_ : client::Square{};
}

}  // namespace lair::terminal

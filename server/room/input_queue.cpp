#include "room/input_queue.h"

#include <algorithm>

namespace lair::room {
namespace {

constexpr int32_t kHoldMilliseconds = 150;

game::PlayerInput merged(const game::PlayerInput& older, const game::PlayerInput& newer) {
    // A press keeps the aim that it was made with.
    game::PlayerInput result = newer.buttons == 0 && older.buttons != 0 ? older : newer;
    result.move_x = newer.move_x;
    result.move_y = newer.move_y;
    result.buttons = older.buttons | newer.buttons;
    return result;
}

}  // namespace

void InputQueue::push(uint32_t sequence, const game::PlayerInput& input) {
    waiting_.at(count_++) = {sequence, input};
    in_burst_ = in_burst_ || count_ == waiting_.size();
    if (in_burst_) merge_all();
}

void InputQueue::rebind(EntityId player) {
    const auto mend = [&](game::PlayerInput& input) {
        input.player = player;
        input.target = {};
    };
    for (Waiting& waiting : waiting_) mend(waiting.input);
    if (held_) mend(*held_);
}

void InputQueue::merge_all() {
    for (uint32_t i = 1; i < count_; ++i) {
        waiting_[0] = {waiting_.at(i).sequence, merged(waiting_[0].input, waiting_.at(i).input)};
    }
    count_ = 1;
}

std::optional<game::PlayerInput> InputQueue::take() {
    in_burst_ = false;
    backlog_ticks_ = count_ > 1 ? backlog_ticks_ + 1 : 0;
    if (backlog_ticks_ > tick_rate_) {
        merge_all();
        backlog_ticks_ = 0;
    }
    if (count_ == 0) {
        const auto hold_ticks = static_cast<uint32_t>((tick_rate_ * kHoldMilliseconds + 999) / 1000);
        if (++progress_.ticks_since > hold_ticks) held_.reset();
        if (held_) held_->buttons = 0;
        return held_;
    }
    progress_ = {waiting_[0].sequence, 0};
    held_ = waiting_[0].input;
    std::copy(waiting_.begin() + 1, waiting_.begin() + count_, waiting_.begin());
    --count_;
    return held_;
}

}  // namespace lair::room

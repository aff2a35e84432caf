// Evens out a client's inputs to one a tick. The rules are under "Input" in docs/clients/protocol.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "game/player_input.h"
#include "replication/snapshot_writer.h"

namespace lair::room {

class InputQueue {
public:
    explicit InputQueue(int32_t tick_rate) : tick_rate_(tick_rate) {}

    void push(uint32_t sequence, const game::PlayerInput& input);

    // Once a tick. Gives nothing when the player does nothing.
    std::optional<game::PlayerInput> take();

    // For when slots change their meaning. The inputs themselves are kept.
    void rebind(EntityId player);

    replication::InputProgress progress() const { return progress_; }

private:
    struct Waiting {
        uint32_t sequence = 0;
        game::PlayerInput input;
    };

    void merge_all();

    replication::InputProgress progress_;  // first, as a snapshot reads nothing else here
    int32_t tick_rate_;
    uint32_t count_ = 0;
    bool in_burst_ = false;
    int32_t backlog_ticks_ = 0;
    std::optional<game::PlayerInput> held_;
    std::array<Waiting, 4> waiting_{};  // the oldest first
};

}  // namespace lair::room

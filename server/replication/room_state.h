// The v1::RoomState that all clients share. It is encoded only when it has changed.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/game.h"

namespace lair::replication {

class RoomState {
public:
    void update(const game::Game& game, int32_t spectators);

    uint64_t version() const { return version_; }
    // With the player's own row, if that is due. Valid until the next call.
    std::string_view bytes_for(const game::Game& game, EntityId player);

private:
    uint64_t version_ = 0;
    std::string bytes_;
    std::string with_own_;
    std::vector<std::pair<int32_t, uint32_t>> ranking_;  // minus the score, and the serial
};

}  // namespace lair::replication

// The parts of a snapshot that seldom change.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/game.h"
#include "replication/interest.h"

namespace lair::replication {

bool can_move(const game::Game& game, EntityId player);

// A v1::Status.
std::string encode_status(const game::Game& game, const Viewer& viewer);

// The v1::RoomState that all clients share. It is encoded only when it has changed.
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

// The first message of a session: the tables that snapshots index into, and the map.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "replication/map_cache.h"

namespace lair::replication {

// What a Welcome says of its room.
struct RoomFacts {
    std::string code;
    bool is_private = false;
    int32_t resume_seconds = 0;
};

// What it says of its client.
struct ClientFacts {
    std::string resume_token;
    std::string guest_key;
    bool returned = false;
    bool is_debugger = false;
};

class Welcome {
public:
    Welcome(std::shared_ptr<const game::Definition> world, const RoomFacts& room,
            std::shared_ptr<MapCache> cache = std::make_shared<MapCache>());

    // An encoded v1::ServerMessage, in two parts.
    struct Message {
        std::string head;
        std::shared_ptr<const std::string> map;
    };

    // A spectator's id is 0.
    Message for_player(uint32_t id, const ClientFacts& client, map::MapIndex map) const;

private:
    std::shared_ptr<const game::Definition> definition_;
    std::shared_ptr<MapCache> cache_;
    mutable std::vector<std::shared_ptr<const std::string>> maps_;  // each once a client has needed it
    std::string shared_;  // a v1::Welcome without its player and its map
};

}  // namespace lair::replication

// Bots that play a room in this process, over links in memory, in the room's own time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bots/profiles/profile.h"
#include "client/session.h"
#include "room/room.h"

namespace lair::bench {

// The framed bytes that are on their way between one bot and the room.
struct Pipe {
    std::string up;
    std::string down;
};

// Both throw std::runtime_error if a bot is refused or disconnected, or finds an error in what it is sent.
class Party {
public:
    Party(room::Room& room, uint32_t bots, std::string_view profile);

    // Between ticks: each bot reads what the room has sent, and sends an input.
    void play();

private:
    struct Member {
        std::shared_ptr<Pipe> pipe;
        client::Session session;
        std::unique_ptr<bots::Profile> profile;
    };

    static void receive(Member& member);

    std::vector<Member> members_;
};

}  // namespace lair::bench

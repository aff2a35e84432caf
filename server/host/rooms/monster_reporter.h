// Describes a monster to the debugger. docs/debugger.md has the format. On the room's thread.
#pragma once

#include <deque>
#include <string>

#include "game/game.h"
#include "net/http.h"

namespace lair::host {

class MonsterReporter {
public:
    // Before a reload, which drops the trace: it refers to the old programs.
    void remember_trace(const game::Game& game);

    net::Response describe_monster(game::Game& game, uint32_t serial) const;

    // A transition in words.
    struct Note {
        uint32_t serial = 0;
        int64_t tick = 0;
        std::string from;
        std::string to;
        std::string event;
        std::string why;
    };

private:
    std::deque<Note> earlier_;
};

}  // namespace lair::host

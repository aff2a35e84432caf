// Brings back the rooms that were open when the last server stopped.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "content/world_file.h"
#include "game/game.h"
#include "journal/store.h"

namespace lair::journal {

// The world of that name as its files are now; null if it is not served.
using FindWorld = std::function<const content::LoadedWorld*(const std::string& name)>;

struct Recovered {
    RoomInfo room;
    game::Game game;  // already reloaded to the present world
    uint64_t recency = 0;
};

struct Recovery {
    std::vector<Recovered> rooms;    // the one that was written to last is last
    std::vector<Result> results;     // all that it came across, published or not
    std::set<std::string> unsynced;  // empty once it is done
    bool has_lost_some = false;      // more than a torn end, so seats may have gone with no result
};

// A room is set aside once this many attempts at it have ended with the process. The first may have been
// somebody's KILL, and no fault of the room's.
inline constexpr size_t kRecoveryAttempts = 2;

// Logs what it recovers and what is lost. Throws NewerFormat, and DiskError if it cannot list the rooms.
Recovery recover_rooms(Disk& disk, const std::string& data, const FindWorld& find_world, const Log& log);

}  // namespace lair::journal

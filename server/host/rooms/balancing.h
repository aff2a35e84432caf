// Which rooms should move to another tick thread. A room cannot be split, so one that overloads its thread
// stays, and its neighbours leave.
#pragma once

#include <cstddef>
#include <vector>

namespace lair::host {

struct RoomLoad {
    size_t thread = 0;
    double share = 0;  // of a thread's time
};

// The thread with the least load.
size_t idlest_thread(const std::vector<RoomLoad>& rooms, size_t threads);

// Changes the `thread` of those that should move.
void balance(std::vector<RoomLoad>& rooms, size_t threads);

}  // namespace lair::host

// Writes each client's snapshot of a tick, and then sends them all.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "room/seat.h"

namespace lair::room {

struct Counters {
    int64_t ticks = 0;
    int64_t snapshots = 0;
    int64_t snapshot_bytes = 0;
    int64_t skipped_snapshots = 0;
};

class Broadcaster {
public:
    void write(const game::Game& game, std::span<Seat> seats, const replication::Welcome& welcome,
               const SharedState& shared, Counters& counters);
    // While those seats are still there.
    void flush();

private:
    // A tick's system calls need nothing else of a seat.
    struct Packet {
        Link* link = nullptr;
        size_t offset = 0;  // of its snapshot in `snapshots_`
        size_t size = 0;
    };

    replication::SnapshotWriter writer_;

    // Scratch memory.
    std::vector<uint64_t> order_;
    std::vector<Packet> packets_;  // by seat
    std::string snapshots_;
    std::vector<replication::Square> debuggers_;
};

}  // namespace lair::room

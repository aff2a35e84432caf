// Writes each client's snapshot of a tick, and then sends them all.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/link_batch.h"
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
    void flush(LinkBatch& batch);

private:
    replication::SnapshotWriter writer_;

    // Scratch memory.
    std::vector<uint64_t> order_;
    std::vector<LinkBatch::Packet> packets_;  // by seat
    std::vector<std::pair<size_t, size_t>>
        places_;  // by seat: its snapshot's offset and size in `snapshots_`
    replication::MessageWriter snapshots_;
    std::vector<replication::Square> debuggers_;
};

}  // namespace lair::room

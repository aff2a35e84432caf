#include "room/broadcaster.h"

#include <algorithm>

namespace lair::room {

void Broadcaster::write(const game::Game& game, std::span<Seat> seats, const replication::Welcome& welcome,
                        const SharedState& shared, Counters& counters) {
    packets_.resize(seats.size());
    places_.assign(seats.size(), {});
    snapshots_.clear();
    if (seats.empty()) return;
    const sim::World& world = game.world;
    // Across the map in order, so that neighbours find the entities that they share still in the cache.
    order_.clear();
    debuggers_.clear();
    bool has_unseen_tick = false;
    int32_t spectators = 0;
    for (size_t index = 0; index < seats.size(); ++index) {
        if (index + 8 < seats.size()) prefetch(&seats[index + 8]);
        Seat& seat = seats[index];
        packets_[index] = {&seat.link()};
        seat.find_viewpoint(game);
        const replication::Viewer& viewer = seat.viewer();
        if (viewer.sees_all) debuggers_.push_back({viewer.eye, replication::debugger_reach(world)});
        spectators += seat.is_spectator() ? 1 : 0;
        has_unseen_tick = has_unseen_tick || !seat.has_seen(world.tick);
        order_.push_back(
            static_cast<uint64_t>(viewer.watching ? world.index.bucket_of(viewer.eye) : 0) << 32 | index);
    }
    std::sort(order_.begin(), order_.end());
    if (has_unseen_tick) writer_.begin_tick(game, debuggers_, spectators);
    const auto index_at = [&](size_t turn) {
        return static_cast<uint32_t>(order_[std::min(turn, order_.size() - 1)]);
    };
    size_t welcomed = 0;
    for (size_t turn = 0; turn < order_.size(); ++turn) {
        seats[index_at(turn + 2)].prefetch_all_but_inputs();
        seats[index_at(turn + 1)].prefetch_link();
        seats[index_at(turn + 1)].prefetch_view();
        Seat& seat = seats[index_at(turn)];
        const bool is_ready = seat.catch_up(game, welcome, shared, welcomed);
        if (seat.has_seen(world.tick)) continue;  // the game is paused
        ++(is_ready ? counters.snapshots : counters.skipped_snapshots);
        if (!is_ready) continue;
        const size_t offset = snapshots_.bytes().size();
        seat.write(writer_, shared.now, snapshots_);
        places_[index_at(turn)] = {offset, snapshots_.bytes().size() - offset};
    }
    for (size_t index = 0; index < seats.size(); ++index)
        packets_[index].message = snapshots_.bytes().substr(places_[index].first, places_[index].second);
    counters.snapshot_bytes += static_cast<int64_t>(snapshots_.bytes().size());
}

// Apart from the encoding, because the kernel's work on each socket would push the world out of the cache.
void Broadcaster::flush(LinkBatch& batch) { batch.flush(packets_); }

}  // namespace lair::room

// What a room tells the journal. It lives on the room's thread, where it only copies; encoding, compression
// and the disk are the writer's.
#pragma once

#include <memory>
#include <string>

#include "game/game.h"
#include "journal/store.h"

namespace lair::journal {

class Journal;

class Recorder {
public:
    static constexpr int32_t kCheckpointSeconds = 30;
    // Between attempts at a checkpoint while the room is not durable.
    static constexpr int32_t kRetrySeconds = 3;
    // A room that has been empty for this long is not recorded. It goes on from a new checkpoint.
    static constexpr int32_t kRestSeconds = 3;

    // Begins with a checkpoint, which holds the `owed` results. `journal` and `game` outlive this.
    Recorder(Journal& journal, const RoomInfo& room, const game::Game& game,
             std::shared_ptr<const content::Bundle> world, std::vector<Result> owed = {});

    // Before it is applied, so that a change which throws is in the recording too. A reload needs its world.
    void record(const game::Change& change, std::shared_ptr<const content::Bundle> world = {});
    void noted(std::string text);
    void result(std::string id, std::string json);

    // After each of the room's ticks, paused or not. It is the recorder's only clock.
    void end_tick(bool is_empty = false);

    // One of these is the last call. After the first the room is recovered, and after the others it is not.
    void suspend();
    void end();
    // For a game that threw in mid-tick, and whose state is therefore not to be looked at.
    void abandon(std::string cause);

    bool is_durable() const { return job_.follows && !channel_->is_broken; }

private:
    void add(Entry entry);
    void wake();
    void seal(bool with_checkpoint);
    void submit(bool is_last);

    Journal& journal_;
    const game::Game& game_;
    std::shared_ptr<const content::Bundle> world_;
    std::shared_ptr<Channel> channel_;
    Job job_;
    int32_t ticks_ = 0;    // since the last batch
    int32_t seconds_ = 0;  // since the last checkpoint
    int32_t empty_seconds_ = 0;
    bool is_resting_ = false;
};

}  // namespace lair::journal

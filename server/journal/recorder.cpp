#include "journal/recorder.h"

#include <utility>

#include "game/state_hash.h"
#include "journal/journal.h"
#include "journal/layout.h"

namespace lair::journal {

Recorder::Recorder(Journal& journal, const RoomInfo& room, const game::Game& game,
                   std::shared_ptr<const content::Bundle> world, std::vector<Result> owed)
    : journal_(journal), game_(game), world_(std::move(world)), channel_(std::make_shared<Channel>()) {
    channel_->room = room;
    channel_->name = layout::room_folder(room.world_name, room.uid);
    channel_->folder = journal.options().folder + layout::kRooms + "/" + channel_->name;
    for (Result& result : owed) add(std::move(result));
    seal(true);
    submit(false);
}

void Recorder::add(Entry entry) {
    wake();
    job_.batch.entries.push_back(std::move(entry));
}

void Recorder::wake() {
    if (!is_resting_) return;
    seal(true);
    submit(false);
    is_resting_ = false;
    empty_seconds_ = 0;
}

void Recorder::record(const game::Change& change, std::shared_ptr<const content::Bundle> world) {
    if (is_resting_ && std::holds_alternative<game::Step>(change)) return;
    add(change);
    if (!world) return;
    job_.reloads.push_back(world);
    world_ = std::move(world);
}

void Recorder::noted(std::string text) { add(Note{std::move(text)}); }

void Recorder::result(std::string id, std::string json) { add(Result{std::move(id), std::move(json)}); }

void Recorder::end_tick(bool is_empty) {
    if (!is_empty || !is_durable()) {
        wake();
        empty_seconds_ = 0;
    }
    if (is_resting_ || ++ticks_ < game_.world.config->tick_rate) return;
    ticks_ = 0;
    const bool checkpoint_is_due =
        ++seconds_ >= (is_durable() ? kCheckpointSeconds : kRetrySeconds) && !journal_.is_behind();
    if (!job_.batch.entries.empty() || (!is_durable() && checkpoint_is_due)) {
        seal(checkpoint_is_due);
        submit(false);
    }
    is_resting_ = is_empty && ++empty_seconds_ >= kRestSeconds;
}

void Recorder::suspend() {
    seal(true);
    job_.checkpoint->is_running = false;
    submit(true);
}

void Recorder::end() {
    seal(false);
    job_.ends = true;
    submit(true);
}

void Recorder::abandon(std::string cause) {
    job_.batch.tick = game_.world.tick;
    job_.batch.failure = cause.empty() ? "an unknown fault" : std::move(cause);
    job_.ends = true;
    submit(true);
}

void Recorder::seal(bool with_checkpoint) {
    job_.batch.tick = game_.world.tick;
    job_.batch.hash = game::state_hash(game_);
    if (!with_checkpoint) return;
    seconds_ = 0;
    job_.world = world_;
    job_.checkpoint = Checkpoint{.room = channel_->room,
                                 .world = world_->digest,
                                 .hash = job_.batch.hash,
                                 .continues = !is_resting_,
                                 .is_running = true,
                                 .schema = game::schema_of(*game_.definition),
                                 .state = game::capture(game_)};
}

void Recorder::submit(bool is_last) {
    const size_t entries = job_.batch.entries.size();
    job_.channel = channel_;
    if (journal_.submit(job_, is_last)) {
        job_ = {};
    } else {
        std::erase_if(job_.batch.entries,
                      [](const Entry& entry) { return !std::holds_alternative<Result>(entry); });
        job_ = {.follows = false, .batch = std::move(job_.batch)};
    }
    job_.batch.entries.reserve(entries);
}

}  // namespace lair::journal

#include "journal/recorder.h"

#include <utility>

#include "game/state_hash.h"
#include "journal/journal.h"
#include "journal/layout.h"

namespace lair::journal {
namespace {

void keep_only_results(Batch& batch) {
    std::erase_if(batch.entries, [](const Entry& entry) { return !std::holds_alternative<Result>(entry); });
    batch.inputs.clear();
}

}  // namespace

Recorder::Recorder(Journal& journal, const RoomInfo& room, const game::Game& game,
                   std::shared_ptr<const content::Bundle> world)
    : journal_(journal), game_(game), world_(std::move(world)), channel_(std::make_shared<Channel>()) {
    channel_->room = room;
    channel_->name = layout::room_folder(room.world_name, room.uid);
    channel_->folder = journal.options().folder + layout::kRooms + "/" + channel_->name;
    seal(true);
    submit(false);
}

void Recorder::joined(const game::Entrant& entrant, EntityId player) {
    const sim::Rules& rules = game_.definition->rules;
    Joined entry{player.serial, rules.kinds[entrant.kind].name, entrant.name, entrant.subject, entrant.key};
    for (const sim::StatAmount start : entrant.stats)
        entry.stats.emplace_back(rules.stats[start.stat].name, start.amount);
    job_.batch.entries.emplace_back(std::move(entry));
}

void Recorder::rekeyed(const game::Player& player) {
    job_.batch.entries.emplace_back(Rekeyed{player.id.serial, player.key});
}

void Recorder::left(uint32_t serial) { job_.batch.entries.emplace_back(Left{serial}); }

void Recorder::stepped(std::span<const game::PlayerInput> inputs) {
    job_.batch.entries.emplace_back(Stepped{static_cast<uint32_t>(inputs.size())});
    job_.batch.inputs.insert(job_.batch.inputs.end(), inputs.begin(), inputs.end());
}

void Recorder::reloaded(std::shared_ptr<const content::Bundle> world) {
    job_.batch.entries.emplace_back(Reloaded{world->digest});
    job_.reloads.push_back(world);
    world_ = std::move(world);
}

void Recorder::noted(std::string text) { job_.batch.entries.emplace_back(Note{std::move(text)}); }

void Recorder::result(std::string id, std::string json) {
    job_.batch.entries.emplace_back(Result{std::move(id), std::move(json)});
}

void Recorder::end_tick() {
    if (++ticks_ < game_.world.rules->tick_rate) return;
    ticks_ = 0;
    const bool checkpoint_is_due = ++seconds_ >= (is_durable() ? kCheckpointSeconds : kRetrySeconds);
    if (job_.batch.entries.empty() && (is_durable() || !checkpoint_is_due)) return;
    seal(checkpoint_is_due);
    submit(false);
}

void Recorder::suspend() {
    seal(true);
    submit(true);
}

void Recorder::end() {
    seal(false);
    job_.ends = true;
    submit(true);
}

void Recorder::abandon() {
    keep_only_results(job_.batch);
    job_.is_replayable = false;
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
                                 .outline = game::outline_of(*game_.definition),
                                 .state = game::capture(game_)};
}

void Recorder::submit(bool is_last) {
    const size_t entries = job_.batch.entries.size();
    const size_t inputs = job_.batch.inputs.size();
    job_.channel = channel_;
    if (journal_.submit(job_, is_last)) {
        job_ = {};
    } else {
        keep_only_results(job_.batch);
        job_ = {.follows = false, .batch = std::move(job_.batch)};
    }
    job_.batch.entries.reserve(entries);
    job_.batch.inputs.reserve(inputs);
}

}  // namespace lair::journal

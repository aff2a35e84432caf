// A room and the journal: being recorded, coming back from it, and showing a recording.
#include <algorithm>
#include <utility>

#include "journal/playback.h"
#include "journal/recorder.h"
#include "room/room.h"

namespace lair::room {

Room::Room(game::Game recovered, Options options)
    : options_(std::move(options)), own_game_(std::move(recovered)), game_(*own_game_) {
    for (const game::Player& player : game_.players) keep_seat(player.id.serial);
}

Room::Room(std::shared_ptr<journal::Playback> playback, Options options)
    : options_(std::move(options)), playback_(std::move(playback)), game_(playback_->game()) {
    commons_.paused = true;
}

void Room::record(journal::Journal& journal, const journal::RoomInfo& info,
                  std::shared_ptr<const content::Bundle> world) {
    // Recovery has reloaded the game, and the first checkpoint is without those whom that displaced.
    std::vector<journal::Result> owed;
    for (const game::Entrant& displaced : std::exchange(game_.displaced, {})) {
        Result result = announce_leaving(displaced, name_of({v1::Close::REASON_ROOM_FULL}));
        owed.push_back({std::move(result.id), std::move(result.json)});
    }
    report_unknown_stats(game_.players);
    recorder_ = std::make_unique<journal::Recorder>(journal, info, game_, std::move(world), std::move(owed));
}

void Room::note(const std::string& deed) {
    if (recorder_) recorder_->noted(deed);
}

bool Room::is_durable() const { return recorder_ && recorder_->is_durable(); }

void Room::publish(Result result) {
    if (recorder_) {
        recorder_->result(std::move(result.id), std::move(result.json));
    } else if (options_.on_result) {
        options_.on_result(std::move(result));
    }
}

void Room::suspend(const Closing& closing) {
    disconnect_all(closing);
    std::exchange(recorder_, nullptr)->suspend();
}

void Room::play_on() {
    const std::shared_ptr<const game::Definition> definition = game_.definition;
    const int64_t jumps = playback_->jumps();
    if (!playback_->step()) commons_.paused = true;
    if (game_.definition != definition || playback_->jumps() != jumps) show_afresh();
}

void Room::seek(Tick tick) {
    commons_.paused = true;
    playback_->seek(std::max(tick, playback_->first_tick() + 1));
    show_afresh();
}

void Room::show_afresh() {
    welcome_again();
    for (Seat& seat : seats_) seat.forget_acks();
}

}  // namespace lair::room

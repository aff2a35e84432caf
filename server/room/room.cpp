#include "room/room.h"

#include <algorithm>
#include <utility>

#include "core/prefetch.h"
#include "journal/recorder.h"
#include "replication/interest.h"

namespace lair::room {
namespace {

// Enough for two inputs from each client, so that a steady tick parses without allocating.
constexpr size_t kArenaBytesPerSeat = 384;
constexpr size_t kArenaBaseBytes = 1024;

// One seat's turn leaves time to fetch what the next ones need.
void prefetch_after(const std::vector<Seat>& seats, const Seat& seat) {
    const auto index = static_cast<size_t>(&seat - seats.data());
    if (index + 4 < seats.size()) prefetch(&seats[index + 4], sizeof(Seat));
    if (index + 2 < seats.size()) seats[index + 2].prefetch_link();
}

// A client's view can be seconds old, and facing a hidden target would give its bearing away.
bool can_aim_at(const game::Game& game, const game::PlayerInput& input) {
    const std::vector<sim::Body>& bodies = game.world.bodies;
    return game.world.exists(input.target) &&
           replication::can_see(game, bodies[input.player.slot].position, bodies[input.target.slot].position);
}

}  // namespace

Room::Room(std::shared_ptr<const game::Definition> definition, Options options)
    : options_(std::move(options)),
      own_game_(std::in_place, std::move(definition), options_.seed, options_.start),
      game_(*own_game_) {}

Room::~Room() = default;

replication::Welcome Room::make_welcome() const {
    return {*game_.definition, {options_.code, options_.is_private, options_.patience.resume_seconds}};
}

void Room::apply(const game::Change& change, std::shared_ptr<const content::Bundle> world) {
    if (recorder_) recorder_->record(change, std::move(world));
    game::apply(game_, change);
}

void Room::tick() { run_tick(!commons_.paused); }

void Room::step_once() {
    commons_.paused = true;
    run_tick(true);
}

void Room::run_tick(bool steps) {
    commons_.now = ++counters_.ticks;
    read_clients();
    end_phase(Phase::kRead);
    if (steps) playback_ ? play_on() : step_game();
    end_phase(Phase::kSimulate);
    write_clients();
    end_phase(Phase::kEncode);
    flush_clients();
    // Last, so that no snapshot waits for a hash or a checkpoint.
    if (recorder_) recorder_->end_tick(seats_.empty() && kept_.empty());
    end_phase(Phase::kSend);
}

void Room::end_phase(Phase phase) const {
    if (options_.on_phase) options_.on_phase(phase);
}

void Room::read_clients() {
    arena_block_.resize(kArenaBaseBytes + seats_.size() * kArenaBytesPerSeat);
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    inputs_.clear();
    // The system calls in a loop of their own, as each leaves the processor cold for whatever follows it.
    for (Seat& seat : seats_) {
        prefetch_after(seats_, seat);
        seat.link().poll();
    }
    for (Seat& seat : seats_) {
        prefetch_after(seats_, seat);
        if (const std::optional<Closing> closing = seat.read(arena, commons_)) {
            dismiss(seat, *closing);
        } else if (std::optional<game::PlayerInput> input = seat.take_input(); input && input->player) {
            if (input->target && !can_aim_at(game_, *input)) input->target = {};
            inputs_.push_back(*input);
        }
    }
    std::erase_if(seats_, [](const Seat& seat) { return seat.is_empty(); });
}

void Room::step_game() {
    expire_seats();
    const int32_t ended = game_.round.ended();
    apply(game::Step{inputs_});
    if (game_.round.ended() != ended && !game_.players.empty())
        publish(round_result(game_, options_.uid, options_.code));
}

void Room::write_clients() {
    parcels_.resize(seats_.size());
    snapshots_.clear();
    if (seats_.empty()) return;
    const sim::World& world = game_.world;
    // Across the map in order, so that neighbours find the entities that they share still in the cache.
    order_.clear();
    debuggers_.clear();
    bool has_news = false;
    int32_t spectators = 0;
    for (size_t index = 0; index < seats_.size(); ++index) {
        if (index + 8 < seats_.size()) prefetch(&seats_[index + 8]);
        Seat& seat = seats_[index];
        parcels_[index] = {&seat.link()};
        seat.find_viewpoint(game_);
        const replication::Viewer& viewer = seat.viewer();
        if (viewer.sees_all) debuggers_.push_back({viewer.eye, replication::debugger_reach(world)});
        spectators += seat.is_spectator() ? 1 : 0;
        has_news = has_news || !seat.has_seen(world.tick);
        order_.push_back(
            static_cast<uint64_t>(viewer.watching ? world.index.bucket_of(viewer.eye) : 0) << 32 | index);
    }
    std::sort(order_.begin(), order_.end());
    if (has_news) writer_->begin_tick(game_, debuggers_, spectators);
    const auto index_at = [&](size_t turn) {
        return static_cast<uint32_t>(order_[std::min(turn, order_.size() - 1)]);
    };
    for (size_t turn = 0; turn < order_.size(); ++turn) {
        seats_[index_at(turn + 2)].prefetch_all_but_inputs();
        seats_[index_at(turn + 1)].prefetch_link();
        seats_[index_at(turn + 1)].prefetch_view();
        Seat& seat = seats_[index_at(turn)];
        const bool is_ready = seat.catch_up(welcome_, commons_);
        if (seat.has_seen(world.tick)) continue;  // the game is paused
        ++(is_ready ? counters_.snapshots : counters_.skipped_snapshots);
        if (!is_ready) continue;
        const std::string_view snapshot = seat.write(*writer_, commons_.now);
        parcels_[index_at(turn)] = {&seat.link(), snapshots_.size(), snapshot.size()};
        snapshots_ += snapshot;
    }
    counters_.snapshot_bytes += static_cast<int64_t>(snapshots_.size());
}

// Apart from the encoding, because the kernel's work on each socket would push the world out of the cache.
void Room::flush_clients() {
    for (size_t index = 0; index < parcels_.size(); ++index) {
        const Parcel& coming = parcels_[std::min(index + 1, parcels_.size() - 1)];
        prefetch(coming.link, Link::kHotBytes);
        prefetch(&snapshots_[coming.offset], coming.size);
        const Parcel& parcel = parcels_[index];
        if (parcel.size != 0) parcel.link->send({&snapshots_[parcel.offset], parcel.size});
        parcel.link->flush();
    }
}

void Room::reload(std::shared_ptr<const game::Definition> definition,
                  std::shared_ptr<const content::Bundle> bundle) {
    const game::Reload change{bundle ? bundle->digest : "", std::move(definition)};
    apply(change, std::move(bundle));
    const Closing no_place{v1::Close::REASON_ROOM_FULL, "The new map has no place for this player."};
    for (const game::Entrant& displaced : std::exchange(game_.displaced, {})) {
        unseat(displaced.player.id.serial, no_place);
        publish(announce_leaving(displaced, name_of(no_place)));
    }
    for (Seat& seat : seats_) {
        const std::optional<Closing> refusal = check_spectator(*game_.definition, seat.may_spectate());
        if (seat.is_spectator() && refusal) disconnect(seat, *refusal);
    }
    std::erase_if(seats_, [](const Seat& seat) { return seat.is_empty(); });
    report_unknown_stats(game_.players);
    welcome_again();
}

void Room::welcome_again() {
    welcome_ = make_welcome();
    writer_ = std::make_unique<replication::SnapshotWriter>();
    for (Seat& seat : seats_) {
        seat.start_over(seat.player() ? game::player_of(game_, seat.player()).id : EntityId{},
                        game_.world.config->tick_rate);
    }
}

}  // namespace lair::room

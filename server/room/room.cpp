#include "room/room.h"

#include <algorithm>
#include <utility>

#include "core/prefetch.h"
#include "core/spelling.h"
#include "replication/interest.h"

namespace lair::room {
namespace {

// Enough for two inputs from each client, so that a steady tick parses without allocating.
constexpr size_t kArenaBytesPerSeat = 384;
constexpr size_t kArenaBaseBytes = 1024;

// A system call leaves time to fetch what the next seats need.
void prefetch_after(const std::vector<Seat>& seats, const Seat& seat) {
    const auto index = static_cast<size_t>(&seat - seats.data());
    if (index + 2 < seats.size()) prefetch(&seats[index + 2], sizeof(Seat));
    if (index + 1 < seats.size()) seats[index + 1].prefetch_link();
}

// A client's view can be seconds old, and facing a hidden target would give its bearing away.
bool can_aim_at(const game::Game& game, const game::PlayerInput& input) {
    const std::vector<sim::Body>& bodies = game.world.bodies;
    return game.world.exists(input.target) &&
           replication::can_see(game, bodies[input.player.slot].position, bodies[input.target.slot].position);
}

Closing unknown_class(const sim::Rules& rules, const std::string& name) {
    std::vector<std::string_view> classes;
    for (const sim::Kind& kind : rules.kinds) {
        if (kind.role == sim::Role::kPlayer) classes.emplace_back(kind.name);
    }
    return {v1::Close::REASON_UNKNOWN_CLASS, unknown_name("class", name, classes)};
}

}  // namespace

Room::Room(std::shared_ptr<const game::Definition> definition, Options options)
    : options_(std::move(options)),
      game_(std::move(definition), options_.seed, options_.start),
      welcome_(*game_.definition, options_.code) {}

std::optional<Closing> Room::join(const v1::Hello& hello, std::unique_ptr<Link>& link) {
    const game::Definition& definition = *game_.definition;
    const std::optional<sim::KindId> kind = game::find_class(definition, hello.player_class());
    if (!kind) return unknown_class(definition.rules, hello.player_class());
    const bool has_seat = seats_.size() < static_cast<size_t>(definition.max_players);
    const EntityId player = has_seat ? game::join(game_, *kind, hello.name()) : EntityId{};
    if (!player) return Closing{v1::Close::REASON_ROOM_FULL, "The room is full."};
    link->send(welcome_.for_player(player.serial));
    link->flush();
    seats_.emplace_back(std::move(link), player, definition.rules.tick_rate, options_.patience,
                        counters_.ticks);
    return std::nullopt;
}

void Room::tick() {
    ++counters_.ticks;
    read_clients();
    game::step(game_, inputs_);
    write_clients();
}

void Room::read_clients() {
    arena_block_.resize(kArenaBaseBytes + seats_.size() * kArenaBytesPerSeat);
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    inputs_.clear();
    for (Seat& seat : seats_) {
        prefetch_after(seats_, seat);
        seat.link().poll();
        if (const std::optional<Closing> closing = seat.read(arena, counters_.ticks)) {
            dismiss(seat, *closing);
        } else if (std::optional<game::PlayerInput> input = seat.take_input()) {
            if (input->target && !can_aim_at(game_, *input)) input->target = {};
            inputs_.push_back(*input);
        }
    }
    std::erase_if(seats_, [](const Seat& seat) { return seat.is_empty(); });
}

void Room::write_clients() {
    writer_.begin_tick(game_);
    // Across the map in order, so that neighbours find the entities that they share still in the cache.
    const sim::World& world = game_.world;
    order_.clear();
    for (size_t index = 0; index < seats_.size(); ++index) {
        const Vec2 position = world.bodies[seats_[index].player().slot].position;
        order_.push_back(static_cast<uint64_t>(world.index.bucket_of(position)) << 32 | index);
    }
    std::sort(order_.begin(), order_.end());
    const auto seat_at = [&](size_t turn) -> Seat& {
        return seats_[static_cast<uint32_t>(order_[std::min(turn, order_.size() - 1)])];
    };
    for (size_t turn = 0; turn < order_.size(); ++turn) {
        prefetch(&seat_at(turn + 2), sizeof(Seat));
        seat_at(turn + 1).prefetch_link();
        seat_at(turn + 1).prefetch_view();
        const size_t size = seat_at(turn).write(writer_, counters_.ticks);
        ++(size == 0 ? counters_.skipped_snapshots : counters_.snapshots);
        counters_.snapshot_bytes += static_cast<int64_t>(size);
    }
    // Apart from the loop above, because the kernel's work on each socket would push the world out of the
    // cache.
    for (Seat& seat : seats_) {
        prefetch_after(seats_, seat);
        seat.flush(counters_.ticks);
    }
}

void Room::close(const Closing& closing) {
    for (Seat& seat : seats_) {
        if (!seat.is_empty()) dismiss(seat, closing);
    }
    seats_.clear();
}

void Room::dismiss(Seat& seat, const Closing& closing) {
    if (closing.reason != v1::Close::REASON_UNSPECIFIED) send_close(seat.link(), closing);
    if (options_.on_leave)
        options_.on_leave(game::player_of(game_, seat.player()), seat.link().address(), closing);
    seat.vacate();
    game::leave(game_, seat.player());
}

}  // namespace lair::room

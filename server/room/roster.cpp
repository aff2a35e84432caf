#include "room/roster.h"

#include <google/protobuf/arena.h>

#include <algorithm>

#include "core/prefetch.h"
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
           replication::can_see_entity(game, {input.player, input.player, bodies[input.player.slot].position},
                                       input.target.slot);
}

}  // namespace

const std::vector<game::PlayerInput>& Roster::read(
    const game::Game& game, SharedState& shared, LinkBatch& batch,
    const std::function<void(EntityId, const Closing&)>& on_end) {
    arena_block_.resize(kArenaBaseBytes + seats_.size() * kArenaBytesPerSeat);
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    inputs_.clear();
    // The system calls come first, as each leaves the processor cold for whatever follows it.
    links_.clear();
    for (Seat& seat : seats_) links_.push_back(&seat.link());
    batch.poll(links_);
    for (Seat& seat : seats_) {
        prefetch_after(seats_, seat);
        if (const std::optional<Closing> closing = seat.read(arena, shared)) {
            disconnect(seat, *closing);
            if (seat.player()) on_end(seat.player(), *closing);
        } else if (std::optional<game::PlayerInput> input = seat.take_input(); input && input->player) {
            if (input->target && !can_aim_at(game, *input)) input->target = {};
            inputs_.push_back(*input);
        }
    }
    drop_empty_seats();
    return inputs_;
}

void Roster::disconnect(Seat& seat, const Closing& closing) {
    if (closing.reason != v1::Close::REASON_UNSPECIFIED) send_close(seat.link(), closing);
    if (on_disconnect_) on_disconnect_({seat.player(), seat.name()}, seat.link().address(), closing);
    seat.vacate();
}

void Roster::drop_empty_seats() {
    std::erase_if(seats_, [](const Seat& seat) { return seat.is_empty(); });
}

void Roster::disconnect_if(const std::function<std::optional<Closing>(const Seat&)>& judge) {
    for (Seat& seat : seats_) {
        // An exception may have left empty seats in the middle of `read`.
        if (const std::optional<Closing> closing = seat.is_empty() ? std::nullopt : judge(seat))
            disconnect(seat, *closing);
    }
    drop_empty_seats();
}

void Roster::disconnect_all(const Closing& closing) {
    disconnect_if([&](const Seat&) { return closing; });
}

void Roster::unseat(uint32_t serial, const Closing& closing) {
    std::erase_if(kept_, [&](Kept kept) { return kept.serial == serial; });
    disconnect_if([&](const Seat& seat) {
        return seat.player().serial == serial ? std::optional(closing) : std::nullopt;
    });
}

bool Roster::is_kept(uint32_t serial) const { return std::ranges::count(kept_, serial, &Kept::serial) != 0; }

std::vector<uint32_t> Roster::count_down() {
    std::vector<uint32_t> expired;
    for (Kept& kept : kept_) {
        if (--kept.ticks_left < 0) expired.push_back(kept.serial);
    }
    std::erase_if(kept_, [](Kept kept) { return kept.ticks_left < 0; });
    return expired;
}

}  // namespace lair::room

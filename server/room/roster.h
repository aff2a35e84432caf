// Who is in a room: a seat for each connection, and the seats that are kept for players who dropped. It knows
// nothing of what coming and going mean to the game.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/link_batch.h"
#include "room/seat.h"

namespace lair::room {

class Roster {
public:
    // A connection has ended. A spectator's player has a name only.
    using OnDisconnect = std::function<void(const game::Player&, std::string_view address, const Closing&)>;

    // It may be empty.
    explicit Roster(OnDisconnect on_disconnect) : on_disconnect_(std::move(on_disconnect)) {}

    std::span<Seat> seats() { return seats_; }
    std::span<const Seat> seats() const { return seats_; }
    Seat& add(Seat seat) { return seats_.emplace_back(std::move(seat)); }

    // Reads every client once, and gives an input for each player that has one, until the next call.
    // `on_end` hears of each player whose connection is over.
    const std::vector<game::PlayerInput>& read(const game::Game& game, SharedState& shared, LinkBatch& batch,
                                               const std::function<void(EntityId, const Closing&)>& on_end);

    // Ends each connection for which `judge` gives a reason.
    void disconnect_if(const std::function<std::optional<Closing>(const Seat&)>& judge);
    void disconnect_all(const Closing& closing);
    // Ends a player's connection, or the wait for it.
    void unseat(uint32_t serial, const Closing& closing);

    void keep(uint32_t serial, int64_t ticks) { kept_.push_back({serial, ticks}); }
    bool is_kept(uint32_t serial) const;
    size_t kept_count() const { return kept_.size(); }
    // Once a tick. Gives the players whose time is up.
    std::vector<uint32_t> count_down();

private:
    struct Kept {
        uint32_t serial = 0;
        int64_t ticks_left = 0;
    };

    void disconnect(Seat& seat, const Closing& closing);
    void drop_empty_seats();

    OnDisconnect on_disconnect_;
    std::vector<Seat> seats_;
    std::vector<Kept> kept_;

    // Scratch memory.
    std::vector<Link*> links_;
    std::vector<game::PlayerInput> inputs_;
    std::vector<char> arena_block_;
};

}  // namespace lair::room

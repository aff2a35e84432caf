// A game and the clients who play it. It has no socket, clock or file of its own: its owner hands it links
// and calls `tick`, all on one thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/game.h"
#include "replication/snapshot_writer.h"
#include "replication/welcome.h"
#include "room/seat.h"

namespace lair::room {

struct Options {
    std::string code;
    uint64_t seed = 1;
    Tick start;
    Patience patience;
    // Told of each session that ends.
    std::function<void(const game::Player&, std::string_view address, const Closing&)> on_leave;
};

struct Counters {
    int64_t ticks = 0;
    int64_t snapshots = 0;
    int64_t snapshot_bytes = 0;
    int64_t skipped_snapshots = 0;
};

class Room {
public:
    Room(std::shared_ptr<const game::Definition> definition, Options options);

    // Takes the link and welcomes the client, or leaves the link alone and gives the reason.
    std::optional<Closing> join(const v1::Hello& hello, std::unique_ptr<Link>& link);

    // Reads every client once, steps the game, and writes to every client once.
    void tick();

    // Ends every session.
    void close(const Closing& closing);

    const game::Game& game() const { return game_; }
    // For changes between ticks.
    game::Game& game() { return game_; }
    const std::string& code() const { return options_.code; }
    const Counters& counters() const { return counters_; }
    size_t player_count() const { return seats_.size(); }

private:
    void read_clients();
    void write_clients();
    void dismiss(Seat& seat, const Closing& closing);

    Options options_;
    game::Game game_;
    replication::Welcome welcome_;
    replication::SnapshotWriter writer_;
    std::vector<Seat> seats_;
    Counters counters_;

    // Scratch memory.
    std::vector<game::PlayerInput> inputs_;
    std::vector<uint64_t> order_;
    std::vector<char> arena_block_;
};

}  // namespace lair::room

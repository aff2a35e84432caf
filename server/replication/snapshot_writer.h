// Builds each client's delta. For one client it marks the entities that are visible now, and walks the view
// that the client has: what is not marked leaves, and what is marked gives its shared record. Whatever is
// marked and was not met on the walk enters.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/game.h"
#include "replication/event_writer.h"
#include "replication/message_writer.h"
#include "replication/publisher.h"
#include "replication/room_state.h"

namespace lair::replication {

struct InputProgress {
    uint32_t last_sequence = 0;
    uint32_t ticks_since = 0;
    friend bool operator==(InputProgress, InputProgress) = default;
};

// The server's copy of what one client knows.
struct ClientView {
    struct Entry {
        uint32_t slot : 31;
        uint32_t is_player : 1;
        uint32_t serial;
    };

    // All that the client's Status depends on.
    struct StatusKey {
        uint32_t watching = 0;
        uint16_t revision = 0;
        bool can_move = false;
        bool is_living = false;
        friend bool operator==(StatusKey, StatusKey) = default;
    };

    std::vector<Entry> entries;  // in view order
    Tick tick;                   // of the last snapshot
    Sequence sequence = 0;       // of the last snapshot
    Tick checksum_due;
    std::optional<StatusKey> status_key;
    std::string status;  // as it was last sent
    Vec2 position;       // these three are the client's Self
    Vec2 velocity;
    InputProgress input;
    uint64_t room_version = 0;

    // No id unless that entity is in view.
    EntityId find(uint32_t serial) const;
};

class SnapshotWriter {
public:
    // After each step of the game. The game does not change until the last `write` of the tick.
    // During a pause it comes again for the same tick, if a client has yet to see that. `squares` are those
    // of the viewers that see all.
    void begin_tick(const game::Game& game, std::span<const Square> squares = {}, int32_t spectators = 0);

    // Appends an encoded v1::ServerMessage. `view` becomes what the client will then have.
    void write(ClientView& view, const Viewer& viewer, InputProgress input, MessageWriter& out);

private:
    void walk_view(ClientView& view);
    bool write_unusual(const ClientView& view, size_t index, const Delta& delta);
    void note_departure(ClientView::Entry entry, size_t gap);
    void drop_departed(ClientView& view);
    void add_newcomers(ClientView& view);
    bool is_next_tick(const ClientView& view) const;
    void write_self(ClientView& view, const Viewer& viewer, InputProgress input);
    void write_checksum(ClientView& view, EntityId player);

    const game::Game* game_ = nullptr;
    Publisher publisher_;
    RoomState room_;
    EventWriter events_;

    // Scratch memory.
    Vec2 origin_;                     // of this client's map
    std::vector<uint32_t> departed_;  // indexes into this client's view
    MessageWriter changes_;
    MessageWriter actions_;
    MessageWriter left_;
    MessageWriter entities_;
    MessageWriter part_;
    MessageWriter snapshot_;
};

}  // namespace lair::replication

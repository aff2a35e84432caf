// One client in a room: what it sends, what it is sent, and the limits on both.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/limits.h"
#include "core/link.h"
#include "replication/snapshot_writer.h"
#include "room/closing.h"
#include "room/input_queue.h"
#include "room/pacer.h"

namespace lair::room {

struct Patience {
    int32_t silence_seconds = limits::kSilenceSeconds;
    int32_t stall_seconds = limits::kStallSeconds;
};

// `now` is the room's own count of ticks. A Closing means that the session is over.
class Seat {
public:
    Seat(std::unique_ptr<Link> link, EntityId player, int32_t tick_rate, Patience patience, int64_t now);

    // Handles all that the link has taken in. Messages are parsed in `arena`.
    std::optional<Closing> read(google::protobuf::Arena& arena, int64_t now);

    std::optional<game::PlayerInput> take_input() { return inputs_.take(); }

    // Gives the size of the snapshot, or 0 if the client is behind and gets none.
    size_t write(replication::SnapshotWriter& writer, int64_t now);
    void flush(int64_t now);
    // Hints of what comes soon.
    void prefetch_link() const;
    void prefetch_view() const;

    EntityId player() const { return player_; }
    bool is_empty() const { return !link_; }
    void vacate() { link_.reset(); }
    Link& link() { return *link_; }

private:
    std::optional<Closing> handle(const v1::ClientMessage& message, int64_t now);
    std::optional<Closing> handle_input(const v1::Input& input, int64_t now);
    std::optional<Closing> check_patience(int64_t now);
    void send_pings_and_pongs(int64_t now);

    std::unique_ptr<Link> link_;
    EntityId player_;
    int32_t tick_rate_;
    Patience patience_;
    InputQueue inputs_;
    Pacer pacer_;
    replication::ClientView view_;
    std::vector<uint64_t> pongs_due_;
    int64_t allowance_;  // messages
    int64_t heard_at_;
    int64_t progress_at_;
    int64_t pinged_at_;
    size_t queued_ = 0;  // after the last flush
};

}  // namespace lair::room

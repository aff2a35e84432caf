// One client in a room: what it sends, what it is sent, and the limits on both.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/limits.h"
#include "core/link.h"
#include "core/prefetch.h"
#include "core/rate_limit.h"
#include "replication/snapshot_writer.h"
#include "replication/welcome.h"
#include "room/admission.h"
#include "room/chat.h"
#include "room/closing.h"
#include "room/input_queue.h"
#include "room/message_log.h"
#include "room/pacer.h"
#include "room/script_channel.h"

namespace lair::room {

struct Timeouts {
    int32_t silence_seconds = limits::kSilenceSeconds;
    int32_t stall_seconds = limits::kStallSeconds;
    int32_t resume_seconds = limits::kSeatSeconds;
};

// What the seats of a room share.
struct SharedState {
    int64_t now = 0;  // the room's own count of ticks, which goes on during a pause
    bool paused = false;
    Tick tick;                            // the game's
    std::vector<game::Request> requests;  // that the seats have just read
    MessageLog chat;
    MessageLog presence;
    int64_t refused_lines = 0;
    int64_t received_bytes = 0;
};

// A Closing means that the connection is over.
class Seat {
public:
    Seat(std::unique_ptr<Link> link, const Admission& admission, int32_t tick_rate, Timeouts timeouts,
         const SharedState& shared);

    // The client gets a Welcome next, and then a whole view. A spectator has no player.
    void start_over(EntityId player, int32_t tick_rate);
    // Gives the size of its map.
    size_t send_welcome(const replication::Welcome& welcome);
    void note_return() { cold_->facts.returned = true; }

    // Handles all that the link has taken in. Messages are parsed in `arena`.
    std::optional<Closing> read(google::protobuf::Arena& arena, SharedState& shared);
    std::optional<game::PlayerInput> take_input() { return inputs_.take(); }

    void queue(std::string_view script_message) { cold_->scripts.queue(script_message); }

    // These three come in this order, after each step. Then the link is flushed.
    // A change of map makes it start over.
    void find_viewpoint(const game::Game& game);
    // Sends all that is no snapshot, and says whether the client may have one. `welcomed` counts the bytes
    // against limits::kWelcomeBytesPerTick.
    bool catch_up(const game::Game& game, const replication::Welcome& welcome, const SharedState& shared,
                  size_t& welcomed);
    // Appends the snapshot, which the caller sends.
    void write(replication::SnapshotWriter& writer, int64_t now, replication::MessageWriter& out);

    // Hints of what comes soon.
    void prefetch_all_but_inputs() const { prefetch(this, sizeof(Seat) - sizeof(InputQueue) + 1); }
    void prefetch_link() const;
    void prefetch_view() const;

    const replication::Viewer& viewer() const { return viewer_; }
    EntityId player() const { return viewer_.player; }
    const std::string& name() const { return cold_->name; }
    bool is_spectator() const { return !viewer_.player && !viewer_.sees_all; }
    std::optional<bool> may_spectate() const { return cold_->may_spectate; }
    bool has_seen(Tick tick) const { return view_.tick == tick; }
    // For when the game's ticks go back.
    void forget_acks() { pacer_ = Pacer(tick_rate_); }
    bool is_empty() const { return !link_; }
    void vacate() { link_.reset(); }
    Link& link() { return *link_; }

private:
    // Apart, so that a tick touches less memory.
    struct ColdData {
        std::string name;
        replication::ClientFacts facts;
        std::optional<bool> may_spectate;
        RateLimit<int64_t> chat_rate;
        uint32_t followed = 0;  // a spectator's player, by serial
        std::optional<uint32_t> wish;
        std::string map;  // the name of the one that a debugger wants
        ScriptChannel scripts;
        std::optional<Closing> closing;  // that waits for the client's last requests
    };

    std::optional<Closing> read_messages(google::protobuf::Arena& arena, SharedState& shared);
    std::optional<Closing> handle(const v1::ClientMessage& message, SharedState& shared);
    std::optional<Closing> handle_input(const v1::Input& input, int64_t now);
    void say(const std::string& text, SharedState& shared);
    void answer(std::string message);
    std::optional<Closing> check_timeouts(int64_t now);
    void send_room_messages(const SharedState& shared);
    void ping(int64_t now);
    void find_debuggers_viewpoint(const map::Atlas& atlas);

    std::unique_ptr<Link> link_;
    replication::Viewer viewer_;
    int32_t tick_rate_;
    Timeouts timeouts_;
    Pacer pacer_;
    replication::ClientView view_;
    Tick latest_sent_;                  // it outlasts a Welcome, as the client's acknowledgements do
    std::vector<std::string> answers_;  // encoded, and for this client alone
    RateLimit<int64_t> message_rate_;
    int64_t heard_at_;
    int64_t progress_at_;
    int64_t pinged_at_;
    uint64_t next_line_;  // of the chat
    uint64_t next_presence_;
    size_t queued_ = 0;  // as of the last `read`
    Vec2 origin_;        // of its map
    map::MapIndex map_ = 0;
    bool is_welcome_due_ = false;
    bool was_told_paused_ = false;
    bool has_asked_ = false;  // it has ever made a request
    std::unique_ptr<ColdData> cold_;
    InputQueue inputs_;  // last, as it is half of a seat
};

}  // namespace lair::room

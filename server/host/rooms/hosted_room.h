// A room on a tick thread's clock. The acceptor thread calls its methods, which post the work to the room's
// thread and the answers back. An exception there closes this room and nothing else.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "content/world_file.h"
#include "host/rooms/room_history.h"
#include "host/rooms/tick_schedule.h"
#include "host/rooms/tick_thread.h"
#include "host/services.h"
#include "net/timer.h"
#include "room/room.h"

namespace lair::host {

struct RoomSpec {
    std::string code;
    std::string label;  // for the log, as a private room's code is a secret
    std::string uid;
    uint64_t seed = 0;
    bool is_private = false;
    bool needs_invitation = false;  // only tokens that name it lead in
    // The ticks that it can be wound to, if it shows a recording.
    std::optional<std::pair<Tick, Tick>> recording;
};

// Each is called on the acceptor thread, in the order of the events.
struct RoomListener {
    std::function<void(room::Occupancy)> on_occupancy;
    std::function<void(const room::Result&)> on_seat_freed;
    std::function<void(room::Result)> on_result;
    std::function<void()> on_failure;
};

class HostedRoom : public std::enable_shared_from_this<HostedRoom> {
public:
    // As of the last tick, for any thread.
    struct Figures {
        std::atomic<int64_t> tick = 0;
        std::atomic<int32_t> monsters = 0;
        std::atomic<int32_t> waiting_monsters = 0;  // for a path
        std::atomic<int32_t> players = 0;           // in the game, which in a recording have no seats
        std::atomic<int32_t> restarts = 0;
        std::atomic<int64_t> script_bytes = 0;
        std::atomic<double> tick_seconds = 0;  // a moving average
        std::atomic<bool> paused = false;
        std::atomic<bool> is_durable = true;  // with --data
    };

    HostedRoom(const Services& services, TickThread& thread, RoomSpec spec, RoomListener listener);

    // Where its game comes from: nowhere yet, the journal, or a recording.
    using Origin =
        std::variant<std::monostate, std::shared_ptr<game::Game>, std::shared_ptr<journal::Playback>>;

    void start(const content::LoadedWorld& world, Origin origin = {});
    void reload(const content::LoadedWorld& world);
    // When a server with --data stops, the room is suspended instead.
    void close(const room::Closing& closing);

    // Runs `action` between two ticks, and then `then` on the acceptor thread. That is told whether the room
    // was there and is still.
    void visit(std::function<void(room::Room&, RoomHistory&)> action, std::function<void(bool)> then = {});

    // As `visit`, once the room has what it needs to seat this admission. `action` is told if it cannot have.
    void admit(const room::Admission& admission,
               std::function<void(room::Room&, std::optional<room::Closing>)> action,
               std::function<void(bool)> then);

    // It stays where it is if other work for it is on its way by then.
    void move_to(TickThread& thread);
    size_t thread_number() const { return thread_.load()->number(); }

    const RoomSpec& spec() const { return spec_; }
    const Figures& figures() const { return figures_; }

private:
    // It lives and dies on the room's thread.
    struct Running {
        template <class Source>
        Running(Source source, room::Options options, TickThread& thread);

        room::Room room;
        std::optional<RoomHistory> history;  // always there once it has begun
        TickSchedule schedule;
        std::unique_ptr<net::Timer> timer;  // null while it moves to another thread
        net::Clock::time_point due;         // of its next tick
        net::Clock::time_point phase_began;
        // What has been reported so far.
        room::Occupancy occupancy;
        room::Counters counters;
        int64_t searches = 0;
        int64_t refused_lines = 0;
        int64_t script_errors = room.game().script_log.errors();
        int64_t received_bytes = 0;
    };

    // The store's thread leaves its answer here for the next tick, and so needs nothing else of the room.
    struct Mailbox {
        using Answer = std::optional<store::Synced>;

        std::optional<Answer> take() {
            const std::scoped_lock lock(mutex);
            return std::exchange(answer, std::nullopt);
        }

        std::mutex mutex;
        std::optional<Answer> answer;
    };

    // From any thread. Tasks run in this order, whichever thread the room is on by then.
    void post(std::function<void()> task);
    TickThread& thread() const { return *thread_; }

    room::Options room_options();
    room::StoreAccess store_access();
    // Says whether it went well.
    bool guarded(const std::function<void()>& action);
    void begin(const content::LoadedWorld& world, const Origin& origin);
    void schedule();
    void wait_for_tick();
    void tick(net::Clock::time_point due);
    void report();
    // Calls `then`, if any, in the same turn of the acceptor thread.
    void tell_front(std::function<void()> then = {});
    void count_monsters();

    const Services& services_;
    std::mutex posting_;  // for a change of the next two
    std::atomic<TickThread*> thread_;
    int32_t posted_ = 0;  // tasks that have not begun
    const RoomSpec spec_;
    const RoomListener listener_;
    Figures figures_;
    const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    std::unique_ptr<Running> running_;
};

}  // namespace lair::host

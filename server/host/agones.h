// Talks to the Agones sidecar, on a thread of its own. docs/hosting/agones.md has the life cycle.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "host/event_log.h"

namespace lair::host {

class Agones {
public:
    using Clock = std::chrono::steady_clock;

    struct Report {
        bool is_healthy = true;
        int32_t seats = 0;
        bool takes_players = true;  // false while draining or out of rooms
        bool is_over = false;       // it wants to be shut down
    };

    // The sidecar's port, if its variable is set. Throws if that is no port.
    static std::optional<uint16_t> find_port();

    Agones(uint16_t port, EventLog& log);

    // The sidecar gets one health ping for a report at most, so an acceptor thread that hangs is noticed too.
    void report(Report report);
    bool is_allocated() const;
    // Agones has put the allocationOverflow label on it. From then on it offers no seats, by itself.
    bool is_retired() const;
    // When Agones last sent a party, or the clock's epoch. An allocated server is allocated again and again,
    // even while it is empty, so any wait for players must run from here: before an idle server drains, and
    // before a retired one does.
    Clock::time_point last_allocation() const;
    // The last call. Asks for shutdown unless it has, and blocks for about a second at most.
    void shut_down();

private:
    // What the sidecar says of the GameServer.
    struct GameServer {
        std::string state;
        std::string allocation_stamp;  // each allocation changes it
        bool is_retired = false;
        std::chrono::seconds arrival_time{};
    };

    // Seats that an allocation added to the counter, for players who have yet to arrive.
    struct Reservation {
        int64_t seats = 0;
        Clock::time_point expiry;
    };

    void run(const std::stop_token& stop);
    void talk(const Report& report);
    std::optional<GameServer> read_game_server();
    void take_note(const GameServer& server);
    void update_counter(const Report& report, const GameServer& server);
    // Returns the seats that are still reserved.
    int64_t settle_reservations(int32_t seats);
    void update_state(const Report& report, const GameServer& server);
    void ask_for_shutdown(std::chrono::milliseconds timeout);
    // The body of the answer, if it went well.
    std::optional<std::string> call(const std::string& method, const std::string& target,
                                    const std::string& json, std::chrono::milliseconds timeout);
    // The same from its thread, which makes no more calls once it is told to stop.
    std::optional<std::string> call(const std::string& method, const std::string& target,
                                    const std::string& json = "");

    uint16_t port_;
    EventLog& log_;

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Report> report_;
    bool is_allocated_ = false;
    bool is_retired_ = false;
    Clock::time_point last_allocation_;

    // Its thread's own, until that has ended.
    std::stop_token stop_;
    std::string allocation_stamp_;
    Clock::time_point next_ready_;
    bool has_asked_for_shutdown_ = false;
    int64_t full_capacity_ = 0;  // the last that was not 0
    int64_t known_count_ = 0;    // what the counter holds, unless an allocation has added to it
    int32_t known_seats_ = 0;
    std::deque<Reservation> reservations_;
    std::map<std::string, std::string> troubles_;  // the last one logged, by call

    std::jthread thread_;
};

}  // namespace lair::host

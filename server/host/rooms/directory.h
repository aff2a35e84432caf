// The server's worlds, tick threads and open rooms, as the acceptor thread knows them. It alone opens and
// closes rooms, and it counts the clients on their way to each, so a room never closes under one as empty.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "host/accounts/ledger.h"
#include "host/accounts/results.h"
#include "host/rooms/balancing.h"
#include "host/rooms/hosted_room.h"

namespace lair::journal {
struct Recovered;
}

namespace lair::host {

class Durability;

struct RoomEntry {
    std::shared_ptr<HostedRoom> room;
    size_t world = 0;
    net::Clock::time_point used_at;  // when it opened, or last had a seat taken
    room::Occupancy occupancy;
    int32_t arriving = 0;
    int32_t promised = 0;  // seats, to some of those
    bool was_used = false;

    const RoomSpec& spec() const { return room->spec(); }
};

class Directory {
public:
    // Recovers what rooms there were. Then opens each world's standing room: a public one whose code is the
    // world's name, and which outlasts its players. A server of recordings opens those instead.
    Directory(const Services& services, std::vector<content::LoadedWorld> worlds, Results& results,
              Ledger& ledger, int32_t threads, Durability* durability = nullptr);
    Directory(const Directory&) = delete;
    Directory& operator=(const Directory&) = delete;
    ~Directory();

    const std::vector<content::LoadedWorld>& worlds() const { return worlds_; }
    const game::Definition& world_of(const RoomEntry& entry) const {
        return *worlds_[entry.world].definition;
    }
    // The first world, for no name.
    std::optional<size_t> find_world(const std::string& name) const;
    std::string unknown_world(const std::string& name) const;
    void replace_world(size_t index, content::LoadedWorld world);

    std::map<std::string, RoomEntry>& rooms() { return rooms_; }
    // Null if there is none. An entry is good until the loop turns.
    RoomEntry* find(const std::string& code);
    // Null if that very room has closed, whatever has its code now.
    RoomEntry* find(const RoomSpec& spec);
    bool is_full() const {
        return shows_recordings() || rooms_.size() >= static_cast<size_t>(services_.options.max_rooms);
    }
    bool has_journal() const { return services_.journal != nullptr; }
    bool shows_recordings() const { return !services_.options.recordings.empty(); }
    // An empty code is made up. A given one is not in use.
    RoomEntry& open(size_t world, RoomSpec spec);
    void close(RoomEntry& entry, const room::Closing& closing);

    // The room in which a subject has its seat, even one that is closing; null once the ledger has heard of
    // that seat's end.
    std::shared_ptr<HostedRoom> find_subject(const std::string& subject) const;
    void note_subject(const std::string& subject, const std::shared_ptr<HostedRoom>& room);
    // Takes its seat in that room away. `then` is called once the ledger has heard of it.
    void evict(const std::string& subject, const std::shared_ptr<HostedRoom>& room,
               std::function<void()> then);

    // Closes the empty rooms, and reopens a standing one that failed or was closed. Moves rooms off busy
    // threads.
    void sweep(net::Clock::time_point now);
    // From now on rooms close as they empty, and none opens.
    void drain();
    bool is_draining() const { return is_draining_; }
    // Closes every room.
    void stop();
    bool is_stopping() const { return is_stopping_; }
    // Calls `then` on the acceptor thread once the tick threads have done all that was asked so far.
    void when_settled(const std::function<void()>& then);

    room::Occupancy totals() const;
    size_t thread_count() const { return threads_.size(); }
    size_t hung_threads(net::Clock::time_point now) const;

private:
    RoomListener listener_for(const RoomSpec& spec);
    // In the order of the rooms, and then one for each hung thread.
    std::vector<RoomLoad> loads() const;
    void balance_threads();
    RoomEntry& add(size_t world, RoomSpec spec, HostedRoom::Origin origin);
    void open_standing_rooms();
    // `visits` has that of each account's latest seat.
    void reopen(journal::Recovered recovered, const std::map<std::string, std::string>& visits);
    void show_recordings();

    const Services& services_;
    std::vector<content::LoadedWorld> worlds_;
    Results& results_;
    Ledger& ledger_;
    std::vector<std::unique_ptr<TickThread>> threads_;
    std::map<std::string, RoomEntry> rooms_;  // by code
    std::map<std::string, std::shared_ptr<HostedRoom>> subjects_;
    int64_t rooms_opened_ = 0;
    bool is_draining_ = false;
    bool is_stopping_ = false;
};

}  // namespace lair::host

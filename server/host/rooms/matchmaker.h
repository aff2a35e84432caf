// Finds each arrival its room, opens one if need be, and takes it there. An account's arrivals go one at a
// time, and its old seat ends before its new one begins, so that it never has its stats in two places. On the
// acceptor thread.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "host/rooms/directory.h"
#include "net/address_rate.h"

namespace lair::host {

// A client whose Hello and token are in order.
struct Arrival {
    std::unique_ptr<Link> link;
    std::string ip;
    room::Admission admission;
    // What it asks for. Each may be empty.
    std::string world;
    std::string room;
    bool opens_private_room = false;
    Claims token;
    int64_t cursor = 0;              // of the results that the token allows for
    std::vector<std::string> tried;  // the uids of rooms that turned out full or closed
};

class Matchmaker {
public:
    Matchmaker(const Services& services, Directory& directory, const Ledger& ledger);

    // The client gets a Welcome or a Close.
    void place(const std::shared_ptr<Arrival>& arrival);
    bool is_placing(const std::string& subject) const { return queues_.contains(subject); }

private:
    using Choice = std::variant<RoomEntry*, room::Closing>;

    Choice choose(const Arrival& arrival);
    Choice choose_named(const Arrival& arrival, size_t world);
    Choice choose_public(const Arrival& arrival, size_t world);
    Choice open(const Arrival& arrival, size_t world, const RoomSpec& spec);
    void attempt(const std::shared_ptr<Arrival>& arrival);
    // The arrival is counted as on its way to that room until `conclude`.
    void lead(const std::shared_ptr<Arrival>& arrival, const std::shared_ptr<HostedRoom>& room);
    void conclude(const std::shared_ptr<Arrival>& arrival, const std::shared_ptr<HostedRoom>& room,
                  const std::optional<room::Closing>& refusal);
    void finish(Arrival& arrival, const std::optional<room::Closing>& refusal);
    std::string next_visit();

    const Services& services_;
    Directory& directory_;
    const Ledger& ledger_;
    net::AddressRate openings_;
    std::map<std::string, std::deque<std::shared_ptr<Arrival>>>
        queues_;  // by subject; the first is under way
    int64_t last_visit_ = 0;
};

}  // namespace lair::host

// Finds each arrival its room, opens one if need be, and takes it there. On the front thread.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "host/directory.h"
#include "net/address_limit.h"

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
    bool token_names_world = false;
    bool token_names_room = false;
    std::vector<std::string> tried;  // the uids of rooms that turned out full or closed
};

class Usher {
public:
    Usher(const Services& services, Directory& directory);

    // The client gets a Welcome or a Close.
    void place(const std::shared_ptr<Arrival>& arrival);

private:
    using Choice = std::variant<RoomEntry*, room::Closing>;

    Choice choose(const Arrival& arrival);
    Choice choose_named(const Arrival& arrival, size_t world);
    Choice choose_public(const Arrival& arrival, size_t world);
    Choice open(const Arrival& arrival, size_t world, const RoomSpec& spec);
    void lead(const std::shared_ptr<Arrival>& arrival, RoomEntry& entry);

    const Services& services_;
    Directory& directory_;
    net::AddressRate openings_;
};

}  // namespace lair::host

// Takes a game connection from its first byte to the usher: the wait for its Hello, and its token. On the
// front thread.
#pragma once

#include <memory>
#include <optional>

#include "host/tokens.h"
#include "host/usher.h"
#include "net/greeting.h"

namespace lair::host {

class Reception {
public:
    Reception(const Services& services, net::WaitingRoom& waiting, Usher& usher, TokenRules tokens);

    // A debugger has shown the admin token already.
    void receive(std::unique_ptr<net::SocketLink> link, bool is_debugger = false);

    bool needs_token() const { return !tokens_.secrets.empty(); }

private:
    std::optional<room::Closing> read(const net::Greeting& greeting, bool is_debugger, Arrival& arrival);
    std::optional<room::Closing> apply_token(const std::string& token, Arrival& arrival) const;

    const Services& services_;
    net::WaitingRoom& waiting_;
    Usher& usher_;
    TokenRules tokens_;
    net::AddressRate joins_;
};

}  // namespace lair::host

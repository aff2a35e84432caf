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
    Reception(const Services& services, net::WaitingRoom& waiting, Usher& usher, TokenRules tokens,
              const Results& results, Ledger& ledger);

    // A debugger has shown the admin token already.
    void receive(std::unique_ptr<net::SocketLink> link, bool is_debugger = false);

    // Counts a try at a room's code against the address's joins, and says whether it may be made.
    bool allow_join(const std::string& ip) { return joins_.allow(ip, net::Clock::now()); }
    bool needs_token() const { return !tokens_.secrets.empty(); }

private:
    std::optional<room::Closing> read(const net::Greeting& greeting, bool is_debugger, Arrival& arrival);
    std::optional<room::Closing> apply_token(const std::string& token, Arrival& arrival);
    std::optional<room::Closing> date_token(Arrival& arrival);

    const Services& services_;
    net::WaitingRoom& waiting_;
    Usher& usher_;
    TokenRules tokens_;
    const Results& results_;
    Ledger& ledger_;
    net::AddressRate joins_;
};

}  // namespace lair::host

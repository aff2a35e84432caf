// Takes a game connection from its first byte to the matchmaker: the wait for its Hello, and its token. On
// the acceptor thread.
#pragma once

#include <memory>
#include <optional>

#include "host/accounts/tokens.h"
#include "host/rooms/matchmaker.h"
#include "net/address_rate.h"
#include "net/greeting.h"

namespace lair::host {

class Handshake {
public:
    Handshake(const Services& services, net::WaitingRoom& waiting, Matchmaker& matchmaker, TokenRules tokens,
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
    Matchmaker& matchmaker_;
    TokenRules tokens_;
    const Results& results_;
    Ledger& ledger_;
    net::AddressRate joins_;
};

}  // namespace lair::host

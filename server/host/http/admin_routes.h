// What the admin port serves: the metrics, the debugger's page and, behind the token, /admin. On the acceptor
// thread.
#pragma once

#include <string>

#include "host/http/admin_parts.h"

namespace lair::host {

class AdminRoutes {
public:
    AdminRoutes(AdminParts parts, const std::string& token);

    void handle(const Asked& asked);

private:
    bool is_authorised(const net::Request& request) const;
    void route(const Asked& asked);
    net::Response scrape();

    AdminParts parts_;
    std::string token_print_;
    std::string
        protocol_print_;  // of the token as a WebSocket subprotocol, which is all that a browser can send
};

}  // namespace lair::host

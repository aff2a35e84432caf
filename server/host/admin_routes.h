// What the admin port serves: the metrics, the debugger's page and, behind the token, /admin. On the front
// thread. admin_routes.cpp has the table of routes, and admin_rooms.cpp those under /admin/rooms.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/handover.h"
#include "host/pages.h"
#include "host/reception.h"
#include "host/reloader.h"
#include "net/http_server.h"

namespace lair::host {

class AdminRoutes {
public:
    using Asked = std::shared_ptr<net::Exchange>;

    struct Parts {
        const Services& services;
        Directory& directory;
        Reception& reception;
        Reloader& reloader;
        Results& results;
        Handover& handover;
        const Ledger& ledger;
        const Usher& usher;
        const Pages& pages;
        std::function<void()> drain;
    };

    AdminRoutes(Parts parts, const std::string& token);

    void handle(const Asked& asked);

private:
    struct Route {
        std::string method;
        std::vector<std::string> path;  // after "admin"; "*" is any segment
        void (AdminRoutes::*handle)(const Asked&);
    };

    bool is_authorised(const net::Request& request) const;
    void route(const Asked& asked);
    net::Response scrape();

    void watch(const Asked& asked);
    void reload(const Asked& asked);
    void list_worlds(const Asked& asked);
    void list_results(const Asked& asked);
    void show_account(const Asked& asked);
    void drain(const Asked& asked);

    void list_rooms(const Asked& asked);
    void open_room(const Asked& asked);
    void show_room(const Asked& asked);
    void close_room(const Asked& asked);
    void pause_room(const Asked& asked);
    void seek(const Asked& asked);
    void kick(const Asked& asked);
    void show_monster(const Asked& asked);

    Parts parts_;
    std::string token_print_;
    std::string
        protocol_print_;  // of the token as a WebSocket subprotocol, which is all that a browser can send
};

// A whole number from 0, in decimal.
std::optional<int64_t> parse_count(const std::string& text);

}  // namespace lair::host

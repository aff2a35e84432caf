// What the HTTP port serves. On the acceptor thread.
#pragma once

#include <memory>

#include "host/http/pages.h"
#include "host/rooms/handshake.h"
#include "net/http_server.h"

namespace lair::host {

struct PublicRoutes {
    void handle(net::Exchange& exchange) const;

    const Services& services;
    Directory& directory;
    Handshake& handshake;
    const Pages& pages;
    const std::vector<std::string>& origins;
};

// The values of --allow-origin, as a browser would send them. Throws std::invalid_argument.
std::vector<std::string> read_origins(const std::vector<std::string>& given);

// The refusal of any method but GET and HEAD.
std::optional<net::Response> require_get(const net::Request& request);

}  // namespace lair::host

// What the routes under /admin have in common. On the acceptor thread.
#pragma once

#include <charconv>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "host/accounts/handover.h"
#include "host/http/pages.h"
#include "host/rooms/handshake.h"
#include "host/worlds/reloader.h"
#include "net/http_server.h"

namespace lair::host {

using Asked = std::shared_ptr<net::Exchange>;

struct AdminParts {
    const Services& services;
    Directory& directory;
    Handshake& handshake;
    Reloader& reloader;
    Results& results;
    Handover& handover;
    const Ledger& ledger;
    const Matchmaker& matchmaker;
    const Pages& pages;
    std::function<void()> drain;
};

// A whole number from 0, in decimal.
inline std::optional<int64_t> parse_count(const std::string& text) {
    int64_t count = -1;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count < 0) return std::nullopt;
    return count;
}

}  // namespace lair::host

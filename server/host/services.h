// What every part of a server shares. It outlives them all.
#pragma once

#include "host/event_log.h"
#include "host/metrics.h"
#include "host/options.h"
#include "net/loop.h"
#include "replication/map_cache.h"
#include "room/closing.h"

namespace lair::journal {
class Journal;
}

namespace lair::host {

class CharacterStore;

struct Services {
    const ServerOptions& options;
    EventLog& log;
    Metrics& metrics;
    net::Loop& acceptor;  // the thread that accepts connections, answers HTTP and places players
    journal::Journal* journal = nullptr;   // null without --data
    CharacterStore* characters = nullptr;  // null with nowhere to save, or nothing to
    std::shared_ptr<replication::MapCache> maps = std::make_shared<replication::MapCache>();

    // Counts and logs the end of a connection. From any thread.
    void note_closing(const std::string& what, const room::Closing& closing) const {
        const bool is_fault =
            closing.reason != v1::Close::REASON_UNSPECIFIED && closing.reason != v1::Close::REASON_SHUTDOWN;
        const std::string reason = room::name_of(closing);
        metrics.closes.Add({{"reason", reason}}).Increment();
        if (is_fault) {
            log.warn(reason, what + ": " + reason + ": " + closing.message);
        } else {
            log.note(reason, what);
        }
    }

    void refuse(Link& link, const room::Closing& closing) const {
        room::send_close(link, closing);
        note_closing("refused " + std::string(link.address()), closing);
    }
};

inline room::Closing stopping() { return {v1::Close::REASON_SHUTDOWN, "The server is stopping."}; }

}  // namespace lair::host

// Reads or writes many links in one go. This class takes them one by one, and a transport may do better.
#pragma once

#include <span>
#include <string_view>

#include "core/link.h"

namespace lair {

class LinkBatch {
public:
    struct Packet {
        Link* link = nullptr;
        std::string_view message;  // empty for none
    };

    LinkBatch() = default;
    LinkBatch(const LinkBatch&) = delete;
    LinkBatch& operator=(const LinkBatch&) = delete;
    virtual ~LinkBatch() = default;

    virtual void poll(std::span<Link* const> links) {
        for (Link* link : links) link->poll();
    }

    // Sends each message, and flushes its link.
    virtual void flush(std::span<const Packet> packets) {
        for (const auto& [link, message] : packets) {
            if (!message.empty()) link->send(message);
            link->flush();
        }
    }
};

}  // namespace lair

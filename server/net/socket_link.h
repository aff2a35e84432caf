// A link over a socket. It is tied to no thread, so a room on any thread can take it over.
#pragma once

#include <memory>
#include <utility>

#include "core/link.h"
#include "net/closer.h"
#include "net/stream.h"

namespace lair::net {

// The closer outlives it.
class SocketLink : public Link {
public:
    SocketLink(Closer& closer, Stream stream) : stream_(std::move(stream)), closer_(closer) {}
    ~SocketLink() override;

    void poll() final {
        stream_.poll();
        decode();
    }
    // After each poll of the stream.
    virtual void decode() {}

    void send_shared(std::string_view head, const std::shared_ptr<const std::string>& tail) final;
    void flush() final { stream_.flush(); }
    size_t queued() const final { return stream_.queued(); }

    std::string_view address() const final { return stream_.peer().label; }

    Stream& stream() { return stream_; }

private:
    // Queues what goes before a message of 64 KiB or more. False if it can carry no more messages.
    virtual bool begin_long_message(size_t size) = 0;

    Stream stream_;
    Closer& closer_;
};

// Each message has a varint length in front.
std::unique_ptr<SocketLink> make_tcp_link(Closer& closer, Stream stream);

}  // namespace lair::net

// A connected, non-blocking TCP socket with its buffers. It is polled by whoever holds it: a socket that
// stays in the event loop wakes the thread for every input, which costs half as much again as reading once a
// tick.
#pragma once

#include <string>
#include <string_view>

#include "core/link.h"
#include "net/address_limit.h"

namespace lair::net {

class Stream {
public:
    // Owns the descriptor.
    Stream(int descriptor, std::string address, AddressLimit::Ticket ticket);
    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&&) = delete;
    ~Stream();

    // As in Link.
    void poll();
    Link::Incoming next();
    void send(std::string_view message);
    void flush();
    size_t queued() const { return outbox_.size() - sent_; }
    const std::string& address() const { return address_; }

    int descriptor() const { return descriptor_; }
    bool is_gone() const { return gone_; }
    // Reads and throws away; gives the number of bytes.
    size_t discard();
    // Tells the other end that nothing more will come.
    void finish_sending() const;

private:
    int descriptor_;
    bool gone_ = false;
    std::string inbox_;
    size_t taken_ = 0;
    std::string outbox_;
    size_t sent_ = 0;
    std::string address_;
    AddressLimit::Ticket ticket_;
};

}  // namespace lair::net

// A connected, non-blocking TCP socket with its buffers. It is polled by whoever holds it: a socket that
// stays in the event loop wakes the thread for every input, which costs half as much again as reading once a
// tick.
#pragma once

#include <sys/types.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "net/address_limit.h"

namespace lair::net {

// The other end of a connection.
struct Peer {
    std::string ip;
    std::string label;  // for logs: "10.1.2.3:40000"
    AddressLimit::Ticket ticket;
};

class Stream {
public:
    // Owns the descriptor.
    Stream(int descriptor, Peer peer);
    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&&) = delete;
    ~Stream();

    // Takes in what has arrived. Views of `unread` hold until the next call.
    void poll();
    std::string_view unread() const { return unread_; }
    void consume(size_t count) { unread_.remove_prefix(count); }

    // Append to it, and `flush`.
    std::string& outbox();
    // Queues bytes behind what the outbox has now, with no copy.
    void send_shared(std::shared_ptr<const std::string> bytes);
    void flush();
    size_t queued() const {
        return outbox_.size() - sent_ + (bulk_ ? bulk_->before.size() + bulk_->rest.size() : 0);
    }

    // For one who makes the system calls in its place. A result is a count of bytes, or else -errno.
    void note_read(const char* bytes, ssize_t result);
    // Moves all that is queued to the end of `batch`, unless that is nothing or more than `most`.
    bool hand_over(std::string& batch, size_t most);
    // If those bytes did not all go, before anything else is queued.
    void take_back(std::string_view bytes, ssize_t result);

    Peer& peer() { return peer_; }
    const Peer& peer() const { return peer_; }
    int descriptor() const { return descriptor_; }
    bool is_gone() const { return gone_; }
    // Tells the other end that nothing more will come.
    void finish_sending() const;

private:
    // It goes out before the outbox.
    struct Bulk {
        std::string before;
        std::shared_ptr<const std::string> bytes;
        std::string_view rest;  // of those
    };

    void take_in(std::string_view bytes);
    // Each gives how many of the bytes are done with.
    size_t write(std::string_view bytes);
    size_t note_written(std::string_view bytes, ssize_t result);
    void empty_outbox();

    // A client that keeps up has no buffer on the heap between ticks, so that a tick touches few pages.
    int descriptor_;
    bool gone_ = false;
    std::array<char, 64> small_inbox_{};
    std::string_view unread_{small_inbox_.data(), 0};  // in that, or else the end of the large inbox
    size_t sent_ = 0;
    std::unique_ptr<Bulk> bulk_;
    std::string outbox_;
    std::string large_inbox_;
    Peer peer_;
};

}  // namespace lair::net

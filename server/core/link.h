// A connection that carries whole messages. Transports implement it and rooms use it, so that neither
// knows the other. Nothing here blocks. Destroying a link closes it, after a bounded try at sending the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace lair {

class Link {
public:
    enum class Status : uint8_t { kMessage, kNothing, kTooLarge, kFlooded, kGone };

    // An implementation keeps what each tick touches within this much of its start.
    static constexpr size_t kHotBytes = 160;

    struct Incoming {
        Status status = Status::kNothing;
        std::string_view message;  // valid until the next `poll`
    };

    Link() = default;
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    virtual ~Link() = default;

    // Takes in what has arrived, for `next` to hand out.
    virtual void poll() = 0;
    virtual Incoming next() = 0;

    // Queues a message until `flush`.
    virtual void send(std::string_view message) = 0;
    // The same for a message whose end many links share. A transport may hold on to that, and copy none.
    virtual void send_shared(std::string_view head, const std::shared_ptr<const std::string>& tail) {
        send(std::string(head) + *tail);
    }
    virtual void flush() = 0;
    // Bytes that the network has not taken yet.
    virtual size_t queued() const = 0;

    // Why it is about to be closed, for a transport that can say so itself.
    virtual void set_close_reason(int /*reason*/, std::string_view /*sentence*/) {}

    // The other end, for logs.
    virtual std::string_view address() const = 0;
};

}  // namespace lair

#include "client/client.h"

#include <array>
#include <utility>

namespace lair::client {

Client::Client(std::string_view address, v1::Hello hello, std::chrono::milliseconds timeout)
    : socket_(Socket::connect(address, timeout)), session_(std::move(hello)) {
    flush();
}

bool Client::poll(const SnapshotHandler& on_snapshot) {
    // A bound, so that no flood of data can hold up the caller's frame for good.
    constexpr int kMaxReads = 64;
    std::array<char, size_t{64} << 10> buffer;
    try {
        for (int reads = 0; reads < kMaxReads && !ending(); ++reads) {
            const size_t size = socket_.read(buffer);
            if (size == 0) break;
            session_.receive({buffer.data(), size}, on_snapshot);
        }
    } catch (const ConnectionError& error) {
        session_.lose(error.what());
    }
    if (ending()) {
        socket_.close();
        return false;
    }
    flush();
    return true;
}

uint32_t Client::send_input(v1::Input input) {
    const uint32_t sequence = session_.send_input(std::move(input));
    flush();
    return sequence;
}

bool Client::wait(std::chrono::milliseconds timeout) const { return ending() || socket_.wait(timeout); }

void Client::flush() {
    try {
        session_.mark_sent(socket_.write(session_.outgoing()));
    } catch (const ConnectionError&) {
        // The server's Close may still be unread. poll() reports it, or else the loss.
        session_.mark_sent(session_.outgoing().size());
    }
}

}  // namespace lair::client

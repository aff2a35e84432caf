// One player's connection to a Lair server: a Session over TCP. Only the constructor and wait() ever
// block, and there is no thread: call poll() from the game's own loop.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "client/session.h"
#include "client/socket.h"
#include "client/view.h"

namespace lair::client {

class Client {
public:
    // Connects to HOST:PORT and sends the Hello. Throws ConnectionError; every later failure, a
    // refusal included, shows in ending().
    Client(std::string_view address, v1::Hello hello,
           std::chrono::milliseconds timeout = std::chrono::seconds(5));

    // Applies what has arrived and sends what is waiting. Returns false once the session is over.
    bool poll(const SnapshotHandler& on_snapshot = {});

    // Call it once a tick, even when idle. Fills in `sequence` and `ack_tick`, and returns the
    // sequence. Unless playing(), it sends nothing and returns 0.
    uint32_t send_input(v1::Input input);

    // Sleeps until poll() may have work, and returns false if the time runs out first. A loop of your
    // own can watch fd() instead.
    bool wait(std::chrono::milliseconds timeout) const;
    int fd() const { return socket_.fd(); }

    bool playing() const { return session_.playing(); }  // from the Welcome to the ending
    const std::optional<Ending>& ending() const { return session_.ending(); }
    const View& view() const { return session_.view(); }

private:
    void flush();

    Socket socket_;
    Session session_;
};

}  // namespace lair::client

// A non-blocking TCP connection on plain POSIX calls, so that it fits into any game's own loop.
#pragma once

#include <sys/socket.h>

#include <chrono>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace lair::client {

// A connection could not be made, or was lost. The message is one line for people.
class ConnectionError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A resolved address.
struct Endpoint {
    sockaddr_storage address{};
    socklen_t size = 0;
};

// Looks up an address as Socket::connect takes it, and may block for that. Throws ConnectionError.
std::vector<Endpoint> resolve(std::string_view address);

// Every call that touches the network may throw ConnectionError.
class Socket {
public:
    // Takes HOST:PORT, [IPv6]:PORT, or a host alone for the default port, and tries each of its
    // addresses. The timeout does not cover the system's name lookup.
    static Socket connect(std::string_view address, std::chrono::milliseconds timeout);

    // Returns at once. Nothing can be written until the connection is made.
    static Socket start_connecting(const Endpoint& peer);

    Socket(Socket&& other) noexcept;
    Socket& operator=(Socket&& other) noexcept;
    ~Socket() { close(); }

    // Each returns the bytes that it moved, which is 0 when it would have to wait.
    size_t read(std::span<char> into) const;
    size_t write(std::string_view bytes) const;

    // Sleeps until there is something to read (or, with `to_write`, room to write), a signal comes, or the
    // time is up. False for the last.
    bool wait(std::chrono::milliseconds timeout, bool to_write = false) const;

    void close();
    int fd() const { return fd_; }  // -1 once closed
    const Endpoint& peer() const { return peer_; }

private:
    Socket(int fd, const Endpoint& peer) : fd_(fd), peer_(peer) {}

    void finish_connecting(std::chrono::steady_clock::time_point deadline) const;

    int fd_;
    Endpoint peer_;
};

}  // namespace lair::client

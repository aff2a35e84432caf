#include "client/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <limits>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "wire/constants.h"

namespace lair::client {
namespace {

constexpr const char* kClosedByServer = "the server closed the connection";

// Whether a close arrives as an end of stream or as a reset depends on timing, so both read alike.
[[noreturn]] void throw_system_error(int code) {
    if (code == ECONNRESET || code == EPIPE) throw ConnectionError(kClosedByServer);
    throw ConnectionError(std::generic_category().message(code));
}

size_t bytes_moved(ssize_t result) {
    if (result >= 0) return result;
    if (errno != EAGAIN && errno != EINTR) throw_system_error(errno);
    return 0;
}

int poll_one(int fd, short events, std::chrono::milliseconds timeout) {
    pollfd watched{fd, events, 0};
    return ::poll(&watched, 1,
                  static_cast<int>(std::clamp<int64_t>(timeout.count(), 0, std::numeric_limits<int>::max())));
}

}  // namespace

std::vector<Endpoint> resolve(std::string_view address) {
    std::string_view host = address;
    uint16_t port = wire::kDefaultPort;
    if (const size_t colon = address.rfind(':'); colon != std::string_view::npos && !address.ends_with(']')) {
        host = address.substr(0, colon);
        const char* const last = address.data() + address.size();
        const auto [end, error] = std::from_chars(address.data() + colon + 1, last, port);
        if (error != std::errc() || end != last || port == 0) {
            throw ConnectionError("the port must be a number from 1 to 65535");
        }
    }
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    } else if (host.empty() || host.find(':') != std::string_view::npos) {
        throw ConnectionError("write the address as HOST:PORT, or [IPv6]:PORT");
    }

    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    const int error = getaddrinfo(std::string(host).c_str(), std::to_string(port).c_str(), &hints, &found);
    if (error != 0) throw ConnectionError(gai_strerror(error));
    std::vector<Endpoint> endpoints;
    for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
        Endpoint& endpoint = endpoints.emplace_back();
        endpoint.size = entry->ai_addrlen;
        std::memcpy(&endpoint.address, entry->ai_addr, entry->ai_addrlen);
    }
    freeaddrinfo(found);
    return endpoints;
}

Socket Socket::connect(std::string_view address, std::chrono::milliseconds timeout) {
    try {
        const std::vector<Endpoint> endpoints = resolve(address);
        // Each address gets a share, so that one which drops packets does not use up the others' time.
        const auto share = timeout / static_cast<int64_t>(endpoints.size());
        for (size_t index = 0;; ++index) {
            try {
                Socket socket = start_connecting(endpoints[index]);
                socket.finish_connecting(std::chrono::steady_clock::now() + share);
                return socket;
            } catch (const ConnectionError&) {
                if (index + 1 == endpoints.size()) throw;
            }
        }
    } catch (const ConnectionError& error) {
        throw ConnectionError("cannot connect to " + std::string(address) + ": " + error.what());
    }
}

Socket Socket::start_connecting(const Endpoint& peer) {
    Socket socket(::socket(peer.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), peer);
    if (socket.fd_ < 0) throw_system_error(errno);
    const int on = 1;
    setsockopt(socket.fd_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const int result = ::connect(socket.fd_, reinterpret_cast<const sockaddr*>(&peer.address), peer.size);
    if (result != 0 && errno != EINPROGRESS) throw_system_error(errno);
    return socket;
}

void Socket::finish_connecting(std::chrono::steady_clock::time_point deadline) const {
    for (int ready = 0; ready <= 0;) {
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        ready = poll_one(fd_, POLLOUT, left);
        if (ready == 0) throw_system_error(ETIMEDOUT);
        if (ready < 0 && errno != EINTR) throw_system_error(errno);
    }
    int error = 0;
    socklen_t size = sizeof error;
    getsockopt(fd_, SOL_SOCKET, SO_ERROR, &error, &size);
    if (error != 0) throw_system_error(error);
}

Socket::Socket(Socket&& other) noexcept : fd_(std::exchange(other.fd_, -1)), peer_(other.peer_) {}

Socket& Socket::operator=(Socket&& other) noexcept {
    std::swap(fd_, other.fd_);
    std::swap(peer_, other.peer_);
    return *this;
}

size_t Socket::read(std::span<char> into) const {
    const ssize_t result = recv(fd_, into.data(), into.size(), 0);
    if (result == 0 && !into.empty()) throw ConnectionError(kClosedByServer);
    return bytes_moved(result);
}

size_t Socket::write(std::string_view bytes) const {
    return bytes.empty() ? 0 : bytes_moved(send(fd_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

bool Socket::wait(std::chrono::milliseconds timeout, bool to_write) const {
    return poll_one(fd_, to_write ? POLLIN | POLLOUT : POLLIN, timeout) != 0;
}

void Socket::close() {
    if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

}  // namespace lair::client

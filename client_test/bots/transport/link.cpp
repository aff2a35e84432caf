#include "bots/transport/link.h"

#include <utility>

namespace lair::bots {

Link::Link(client::Socket socket, const WebSocketMaker& make_websocket)
    : websocket_(make_websocket ? make_websocket() : nullptr),
      socket_(std::move(socket)),
      make_websocket_(&make_websocket) {}

Link::Arrival Link::read(std::span<char> buffer) {
    if (websocket_) return read_websocket(buffer);
    const size_t size = socket_.read(buffer);
    return {size, {buffer.data(), size}};
}

Link::Arrival Link::read_websocket(std::span<char> buffer) {
    // A failure waits for the next call, as the messages before it may hold the server's Close.
    if (!websocket_->failure().empty()) throw client::ConnectionError(websocket_->failure());
    const size_t size = socket_.read(buffer);
    if (size == 0) return {};
    constexpr std::string_view kHttp = "HTTP/";
    const std::string_view bytes(buffer.data(), size);
    if (!std::exchange(answered_, true) && !kHttp.starts_with(bytes.substr(0, kHttp.size()))) {
        throw client::ConnectionError(
            "the answer is not HTTP; ws:// needs the server's HTTP port, such as 7780");
    }
    std::string().swap(frames_);
    websocket_->receive(bytes, frames_);
    return {size, frames_};
}

size_t Link::write(std::string_view frames, uint64_t& sent) {
    if (!websocket_) {
        const size_t size = socket_.write(frames);
        sent += size;
        return size;
    }
    if (!websocket_->failure().empty()) return 0;
    std::string& outgoing = websocket_->outgoing();
    // While the socket is full, the backlog stays with the caller, who bounds it.
    if (!websocket_->is_open() || !outgoing.empty()) frames = {};
    websocket_->send(frames);
    const size_t size = socket_.write(outgoing);
    outgoing.erase(0, size);
    sent += size;
    return frames.size();
}

void Link::close() {
    socket_.close();
    websocket_.reset();
}

void Link::redial() { *this = Link(client::Socket::start_connecting(socket_.peer()), *make_websocket_); }

}  // namespace lair::bots

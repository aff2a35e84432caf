#include "net/socket_link.h"

#include "wire/constants.h"
#include "wire/framing.h"

namespace lair::net {
namespace {

class TcpLink final : public SocketLink {
public:
    using SocketLink::SocketLink;

    void poll() override { stream().poll(); }

    Incoming next() override {
        std::string_view rest = stream().unread();
        const wire::Frame frame = wire::take_frame(rest, wire::kMaxClientFrame);
        stream().consume(stream().unread().size() - rest.size());
        if (frame.status == wire::Frame::Status::kWhole) return {Status::kMessage, frame.message};
        if (frame.status == wire::Frame::Status::kTooLarge) return {Status::kTooLarge};
        return {stream().is_gone() ? Status::kGone : Status::kNothing};
    }

    void send(std::string_view message) override { wire::append_frame(stream().outbox(), message); }
};

}  // namespace

SocketLink::~SocketLink() {
    try {
        closer_.close(std::move(stream_));
    } catch (const std::exception&) {
        return;  // the socket is closed without lingering
    }
}

std::unique_ptr<SocketLink> make_tcp_link(Closer& closer, Stream stream) {
    return std::make_unique<TcpLink>(closer, std::move(stream));
}

}  // namespace lair::net

#include "net/socket_link.h"

#include "wire/constants.h"
#include "wire/framing.h"

namespace lair::net {
namespace {

class TcpLink final : public SocketLink {
public:
    using SocketLink::SocketLink;

    Incoming next() override {
        std::string_view rest = stream().unread();
        const wire::Frame frame = wire::take_frame(rest, wire::kMaxClientFrame);
        stream().consume(stream().unread().size() - rest.size());
        if (frame.status == wire::Frame::Status::kWhole) return {Status::kMessage, frame.message};
        if (frame.status == wire::Frame::Status::kTooLarge) return {Status::kTooLarge};
        return {stream().is_gone() ? Status::kGone : Status::kNothing};
    }

    void send(std::string_view message) override { wire::append_frame(stream().outbox(), message); }

private:
    bool begin_long_message(size_t size) override {
        std::array<char, wire::kMaxVarintBytes> prefix{};
        stream().outbox().append(prefix.data(), wire::write_varint(prefix.data(), size));
        return true;
    }
};

}  // namespace

SocketLink::~SocketLink() {
    try {
        closer_.close(std::move(stream_));
    } catch (const std::exception&) {
        return;  // the socket is closed without lingering
    }
}

void SocketLink::send_shared(std::string_view head, const std::shared_ptr<const std::string>& tail) {
    constexpr size_t kLongMessage = size_t{64} << 10;
    if (tail->size() < kLongMessage) return Link::send_shared(head, tail);
    if (!begin_long_message(head.size() + tail->size())) return;
    stream_.outbox() += head;
    stream_.send_shared(tail);
}

std::unique_ptr<SocketLink> make_tcp_link(Closer& closer, Stream stream) {
    return std::make_unique<TcpLink>(closer, std::move(stream));
}

}  // namespace lair::net

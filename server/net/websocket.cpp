// A WebSocket is read once a tick as a TCP link is, and can move to its room's thread after its Hello.
#include "net/websocket.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <utility>
#include <vector>

#include "core/rate_limit.h"
#include "core/text.h"
#include "polled/polled_stream.h"
#include "wire/constants.h"

namespace lair::net {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

// Up to this, a message that is too large gets the protocol's own Close. Past it, Beast refuses it on its
// length with status 1009.
constexpr size_t kLargestRead = size_t{64} << 10;
// Pings, pongs and the headers of fragments count against no allowance of the room's, so their bytes have one
// here.
constexpr int64_t kSpareBytes = 16 << 10;
constexpr int64_t kSpareBytesPerPoll = 128;
constexpr int64_t kLongestHeader = 14;

class WebSocketLink final : public SocketLink {
public:
    WebSocketLink(Closer& closer, Stream own)
        : SocketLink(closer, std::move(own)), socket_(closer.loop().context(), stream()) {
        socket_.binary(true);
        socket_.auto_fragment(false);
        socket_.read_message_max(kLargestRead);
    }

    ~WebSocketLink() override {
        try {
            error_code ignored;
            stream().consume(stream().unread().size());
            if (socket_.is_open()) socket_.close(close_reason_, ignored);
        } catch (const std::exception&) {
            return;  // the socket is closed with no goodbye
        }
    }

    bool accept(const Request& request, const std::string& subprotocol) {
        beast::http::request<beast::http::empty_body> handshake;
        handshake.method_string(request.method);
        for (const auto& [name, value] : request.headers) handshake.set(name, value);
        socket_.set_option(
            beast::websocket::stream_base::decorator([subprotocol](beast::websocket::response_type& answer) {
                answer.set(beast::http::field::server, "Lair");
                if (!subprotocol.empty()) answer.set(beast::http::field::sec_websocket_protocol, subprotocol);
            }));
        error_code error;
        socket_.accept(handshake, error);
        if (!error) read_next();
        return !error;
    }

    void decode() override {
        messages_.erase(messages_.begin(),
                        messages_.begin() + static_cast<ptrdiff_t>(std::exchange(taken_, 0)));
        if (end_ != Status::kNothing) return;
        overhead_ = std::ssize(stream().unread()) + static_cast<int64_t>(arriving_.size());
        socket_.next_layer().pump();
        overhead_ -= static_cast<int64_t>(arriving_.size());
        if (!overhead_rate_.allow(++polls_ * kSpareBytesPerPoll, overhead_, kSpareBytes) &&
            end_ == Status::kNothing)
            end_ = Status::kFlooded;
    }

    Incoming next() override {
        if (taken_ == messages_.size()) return {end_};
        return {Status::kMessage, messages_[taken_++]};
    }

    void send(std::string_view message) override {
        error_code ignored;  // it fails only once reading has
        socket_.write(asio::buffer(message), ignored);
    }

    // Godot drops a message that comes just before the close frame, so the frame repeats it.
    void set_close_reason(int reason, std::string_view sentence) override {
        constexpr int kFirstOwnStatus = 4000;
        const size_t most = close_reason_.reason.max_size();
        close_reason_.code = static_cast<uint16_t>(kFirstOwnStatus + reason);
        const std::string_view text = shortened(sentence, most, most);
        close_reason_.reason.assign(text.data(), text.size());
    }

private:
    // Beast would copy the message. RFC 6455: a final binary frame, with no mask and a length of 64 bits.
    bool begin_long_message(size_t size) override {
        if (!socket_.is_open()) return false;
        std::string& out = stream().outbox();
        out += "\x82\x7f";
        for (int shift = 56; shift >= 0; shift -= 8) out += static_cast<char>(uint64_t{size} >> shift);
        return true;
    }

    void read_next() {
        socket_.async_read(arriving_, [this](error_code error, size_t size) {
            if (error == beast::websocket::error::message_too_big || size > wire::kMaxClientFrame) {
                end_ = Status::kTooLarge;
            } else if (error) {
                end_ = Status::kGone;
            } else {
                messages_.emplace_back(static_cast<const char*>(arriving_.cdata().data()), size);
                overhead_ -= static_cast<int64_t>(size) + kLongestHeader;
                arriving_.clear();
                read_next();
            }
        });
    }

    beast::flat_buffer arriving_;
    std::vector<std::string> messages_;
    size_t taken_ = 0;
    int64_t polls_ = 0;
    int64_t overhead_ = 0;  // the bytes of this poll that were no part of a message
    RateLimit<int64_t> overhead_rate_;
    Status end_ = Status::kNothing;  // what follows the messages
    beast::websocket::stream<polled::PolledStream<Stream>, false> socket_;
    beast::websocket::close_reason close_reason_{beast::websocket::close_code::normal};
};

}  // namespace

std::unique_ptr<SocketLink> accept_websocket(Closer& closer, Stream stream, const Request& request,
                                             const std::string& subprotocol) {
    auto link = std::make_unique<WebSocketLink>(closer, std::move(stream));
    return link->accept(request, subprotocol) ? std::move(link) : nullptr;
}

}  // namespace lair::net

#include "bots/transport/websocket.h"

#include <boost/beast/core/flat_buffer.hpp>

#include "polled/polled_stream.h"
#include "wire/constants.h"
#include "wire/framing.h"

namespace lair::bots {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

struct Buffers {
    std::string_view unread() const { return incoming; }
    void consume(size_t count) { incoming.remove_prefix(count); }
    std::string& outbox() { return outgoing; }
    static bool is_gone() { return false; }

    std::string_view incoming;
    std::string outgoing;
};

class BeastWebSocket final : public WebSocket {
public:
    BeastWebSocket(asio::execution_context& context, const Address& address) : stream_(context, buffers_) {
        stream_.binary(true);
        stream_.read_message_max(wire::kMaxServerFrame);
        stream_.async_handshake(answer_, address.host_and_port, address.path,
                                [this](error_code error) { on_handshake(error); });
        stream_.next_layer().pump();
    }

    void receive(std::string_view bytes, std::string& frames) override {
        frames_ = &frames;
        buffers_.incoming = bytes;
        stream_.next_layer().pump();
        buffers_.incoming = {};
    }

    void send(std::string_view frames) override {
        error_code ignored;  // only after a read has failed, which says more
        while (true) {
            const wire::Frame frame = wire::take_frame(frames, frames.size());
            if (frame.status != wire::Frame::Status::kWhole) return;
            stream_.write(asio::buffer(frame.message), ignored);
        }
    }

    std::string& outgoing() override { return buffers_.outgoing; }
    bool is_open() const override { return open_; }
    const std::string& failure() const override { return failure_; }

private:
    void on_handshake(error_code error) {
        if (error == beast::websocket::error::upgrade_declined) {
            failure_ = "the server refused the WebSocket with HTTP status " +
                       std::to_string(answer_.result_int()) +
                       (answer_.result() == beast::http::status::not_found ? "; the game is at /play" : "");
        } else if (error) {
            failure_ = "the WebSocket handshake failed: " + error.message();
        } else {
            open_ = true;
            read_message();
        }
        answer_ = {};
    }

    void read_message() {
        stream_.async_read(message_, [this](error_code error, size_t size) {
            if (error) {
                failure_ = error == beast::websocket::error::closed
                               ? "the server closed the connection"
                               : "the WebSocket broke: " + error.message();
                return;
            }
            wire::append_frame(*frames_, {static_cast<const char*>(message_.cdata().data()), size});
            message_.clear();
            // The Welcome holds the map, and every bot would keep that much.
            if (message_.capacity() > kKeptBytes) message_.shrink_to_fit();
            read_message();
        });
    }

    static constexpr size_t kKeptBytes = 8192;

    Buffers buffers_;
    beast::websocket::response_type answer_;
    beast::flat_buffer message_;
    std::string* frames_ = nullptr;  // during receive()
    std::string failure_;
    bool open_ = false;
    beast::websocket::stream<polled::PolledStream<Buffers>, false> stream_;
};

}  // namespace

WebSocketMaker websocket_maker(const Address& address) {
    return [address, context = std::make_shared<asio::io_context>()]() -> std::unique_ptr<WebSocket> {
        return std::make_unique<BeastWebSocket>(*context, address);
    };
}

}  // namespace lair::bots

// Beast works here on two strings and a list of steps, with no event loop, so that the bots' timer alone
// decides when a socket is touched.
#include "bots/websocket.h"

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <utility>
#include <vector>

#include "wire/constants.h"
#include "wire/framing.h"

namespace lair::bots {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

using Step = std::function<void()>;

// Beast's handlers cannot be copied, which std::function asks for.
template <class Function>
Step to_step(Function function) {
    return [shared = std::make_shared<Function>(std::move(function))] { (*shared)(); };
}

struct Wires {
    asio::execution_context* context = nullptr;  // Beast makes a timer on it, and never sets that
    std::string_view incoming;
    std::string outgoing;
    std::vector<Step> ready;
    Step awaiting_bytes;

    // Until all of `incoming` is taken, or nothing wants more.
    void run() {
        while (!ready.empty() || (awaiting_bytes && !incoming.empty())) {
            if (ready.empty()) std::exchange(awaiting_bytes, nullptr)();
            for (const Step& step : std::exchange(ready, {})) step();
        }
        incoming = {};
    }
};

struct StepExecutor {
    Wires* wires;

    asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
        return *wires->context;
    }
    static constexpr auto query(asio::execution::blocking_t /*property*/) noexcept {
        return asio::execution::blocking_t::never;
    }
    template <class Function>
    void execute(Function function) const {
        wires->ready.push_back(to_step(std::move(function)));
    }
    friend bool operator==(const StepExecutor&, const StepExecutor&) noexcept = default;
};

// The layer under Beast's stream.
class StringLayer {
public:
    using executor_type = StepExecutor;

    explicit StringLayer(Wires& wires) : wires_(&wires) {}

    StepExecutor get_executor() noexcept { return {wires_}; }

    template <class Buffers>
    size_t write_some(const Buffers& buffers, error_code& error) {
        error = {};
        const size_t start = wires_->outgoing.size();
        const size_t size = asio::buffer_size(buffers);
        wires_->outgoing.resize(start + size);
        return asio::buffer_copy(asio::buffer(wires_->outgoing.data() + start, size), buffers);
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        error_code error;
        finish(std::forward<Handler>(handler), write_some(buffers, error));
    }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        wires_->awaiting_bytes =
            to_step([wires = wires_, buffers, then = std::forward<Handler>(handler)]() mutable {
                const size_t size = asio::buffer_copy(buffers, asio::buffer(wires->incoming));
                wires->incoming.remove_prefix(size);
                then(error_code(), size);
            });
    }

    // A stream with a blocking write must declare these too.
    template <class Buffers>
    size_t write_some(const Buffers& buffers);
    template <class Buffers>
    size_t read_some(const Buffers& buffers);
    template <class Buffers>
    size_t read_some(const Buffers& buffers, error_code& error);

    // The socket is not this layer's to close.
    friend void beast_close_socket(StringLayer& /*layer*/) {}
    template <class Handler>
    friend void async_teardown(beast::role_type /*role*/, StringLayer& layer, Handler&& handler) {
        layer.finish(std::forward<Handler>(handler));
    }

    template <class Handler, class... Results>
    void finish(Handler&& handler, Results... results) {
        get_executor().execute([then = std::forward<Handler>(handler), results...]() mutable {
            then(error_code(), results...);
        });
    }

private:
    Wires* wires_;
};

class BeastWebSocket final : public WebSocket {
public:
    BeastWebSocket(asio::execution_context& context, const Address& address)
        : wires_{.context = &context}, stream_(wires_) {
        stream_.binary(true);
        stream_.read_message_max(wire::kMaxServerFrame);
        stream_.async_handshake(answer_, address.host_and_port, address.path,
                                [this](error_code error) { on_handshake(error); });
        wires_.run();
    }

    void receive(std::string_view bytes, std::string& frames) override {
        frames_ = &frames;
        wires_.incoming = bytes;
        wires_.run();
    }

    void send(std::string_view frames) override {
        error_code ignored;  // only after a read has failed, which says more
        while (true) {
            const wire::Frame frame = wire::take_frame(frames, frames.size());
            if (frame.status != wire::Frame::Status::kWhole) return;
            stream_.write(asio::buffer(frame.message), ignored);
        }
    }

    std::string& outgoing() override { return wires_.outgoing; }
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

    Wires wires_;
    beast::websocket::response_type answer_;
    beast::flat_buffer message_;
    std::string* frames_ = nullptr;  // during receive()
    std::string failure_;
    bool open_ = false;
    beast::websocket::stream<StringLayer, false> stream_;
};

}  // namespace

WebSocketMaker websocket_maker(const Address& address) {
    return [address, context = std::make_shared<asio::io_context>()]() -> std::unique_ptr<WebSocket> {
        return std::make_unique<BeastWebSocket>(*context, address);
    };
}

}  // namespace lair::bots

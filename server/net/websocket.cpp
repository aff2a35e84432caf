// Beast runs here on a stream's buffers and on a queue of its own, not on an event loop. So a WebSocket is
// read once a tick as a TCP link is, and can move to its room's thread after its Hello.
#include "net/websocket.h"

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <utility>
#include <vector>

#include "core/text.h"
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

// A function that need not be copyable.
struct Chore {
    Chore() = default;
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;
    virtual ~Chore() = default;
    virtual void run() = 0;
};

template <class Function>
std::unique_ptr<Chore> make_chore(Function function) {
    struct Own final : Chore {
        explicit Own(Function&& own) : action(std::move(own)) {}
        void run() override { action(); }
        Function action;
    };
    return std::make_unique<Own>(std::move(function));
}

struct ChoreExecutor {
    asio::execution_context* context;  // only for a timer that Beast makes, and that is never set
    std::vector<std::unique_ptr<Chore>>* chores;

    asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
        return *context;
    }
    static constexpr auto query(asio::execution::blocking_t /*property*/) noexcept {
        return asio::execution::blocking_t::never;
    }
    template <class Function>
    void execute(Function function) const {
        chores->push_back(make_chore(std::move(function)));
    }
    friend bool operator==(const ChoreExecutor&, const ChoreExecutor&) noexcept = default;
};

// What Beast takes for a socket.
class Pipe {
public:
    using executor_type = ChoreExecutor;  // NOLINT(readability-identifier-naming): Asio's name

    Pipe(asio::execution_context& context, Stream& stream) : context_(context), stream_(stream) {}

    ChoreExecutor get_executor() noexcept { return {&context_, &chores_}; }

    // Goes as far as the bytes that have arrived allow.
    void pump() {
        while (!chores_.empty() || (reading_ && (!stream_.unread().empty() || stream_.is_gone()))) {
            if (chores_.empty()) chores_.push_back(std::move(reading_));
            const std::unique_ptr<Chore> chore = std::move(chores_.front());
            chores_.erase(chores_.begin());
            chore->run();
        }
    }

    template <class Buffers>
    size_t read_some(const Buffers& buffers, error_code& error) {
        error = stream_.unread().empty() ? error_code(asio::error::eof) : error_code();
        const size_t size = asio::buffer_copy(buffers, asio::buffer(stream_.unread()));
        stream_.consume(size);
        return size;
    }

    template <class Buffers>
    size_t write_some(const Buffers& buffers, error_code& error) {
        error = {};
        for (const asio::const_buffer part : beast::buffers_range_ref(buffers))
            stream_.outbox().append(static_cast<const char*>(part.data()), part.size());
        return asio::buffer_size(buffers);
    }

    // Beast asks for these two, and never calls them.
    template <class Buffers>
    size_t read_some(const Buffers& buffers);
    template <class Buffers>
    size_t write_some(const Buffers& buffers);

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        reading_ = make_chore([this, buffers, then = std::forward<Handler>(handler)]() mutable {
            error_code error;
            const size_t size = read_some(buffers, error);
            then(error, size);
        });
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        error_code error;
        get_executor().execute(
            [size = write_some(buffers, error), then = std::forward<Handler>(handler)]() mutable {
                then(error_code(), size);
            });
    }

    // The link's closer ends the socket.
    friend void teardown(beast::role_type /*role*/, Pipe& /*pipe*/, error_code& error) { error = {}; }
    friend void beast_close_socket(Pipe& /*pipe*/) {}
    template <class Handler>
    friend void async_teardown(beast::role_type /*role*/, Pipe& pipe, Handler&& handler) {
        pipe.get_executor().execute(
            [then = std::forward<Handler>(handler)]() mutable { then(error_code()); });
    }

private:
    asio::execution_context& context_;
    Stream& stream_;
    std::vector<std::unique_ptr<Chore>> chores_;
    std::unique_ptr<Chore> reading_;
};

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

    void poll() override {
        messages_.erase(messages_.begin(),
                        messages_.begin() + static_cast<ptrdiff_t>(std::exchange(taken_, 0)));
        if (end_ != Status::kNothing) return;
        stream().poll();
        // The message that is still arriving is lent the bytes that it has so far.
        spare_ -= std::ssize(stream().unread()) + static_cast<int64_t>(arriving_.size());
        socket_.next_layer().pump();
        spare_ = std::min(spare_ + static_cast<int64_t>(arriving_.size()) + kSpareBytesPerPoll, kSpareBytes);
        if (spare_ < 0 && end_ == Status::kNothing) end_ = Status::kFlooded;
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
    void read_next() {
        socket_.async_read(arriving_, [this](error_code error, size_t size) {
            if (error == beast::websocket::error::message_too_big || size > wire::kMaxClientFrame) {
                end_ = Status::kTooLarge;
            } else if (error) {
                end_ = Status::kGone;
            } else {
                messages_.emplace_back(static_cast<const char*>(arriving_.cdata().data()), size);
                spare_ += static_cast<int64_t>(size) + kLongestHeader;
                arriving_.clear();
                read_next();
            }
        });
    }

    beast::flat_buffer arriving_;
    std::vector<std::string> messages_;
    size_t taken_ = 0;
    int64_t spare_ = kSpareBytes;
    Status end_ = Status::kNothing;  // what follows the messages
    beast::websocket::stream<Pipe, false> socket_;
    beast::websocket::close_reason close_reason_{beast::websocket::close_code::normal};
};

}  // namespace

std::unique_ptr<SocketLink> accept_websocket(Closer& closer, Stream stream, const Request& request,
                                             const std::string& subprotocol) {
    auto link = std::make_unique<WebSocketLink>(closer, std::move(stream));
    return link->accept(request, subprotocol) ? std::move(link) : nullptr;
}

}  // namespace lair::net

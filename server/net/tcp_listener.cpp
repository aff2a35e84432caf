#include "net/tcp_listener.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "net/stream.h"

namespace lair::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Descriptor = asio::posix::stream_descriptor;

constexpr auto kAcceptRetryTime = std::chrono::milliseconds(100);
constexpr int kMostAcceptedAtOnce = 32;
constexpr auto kLingerTime = std::chrono::seconds(2);
constexpr size_t kLingerBytes = size_t{256} << 10;
// Refused connections count against no address, so they need a bound of their own.
constexpr long kMostRefusedAtOnce = 128;

// A stream while it is in the event loop, with a deadline.
class Watch {
public:
    Watch(asio::io_context& context, Stream stream)
        : stream_(std::move(stream)), descriptor_(context, stream_.descriptor()), deadline_(context) {}
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() { descriptor_.release(); }

    Stream& stream() { return stream_; }
    bool is_over() const { return over_; }

    template <class Action>
    void when_ready(Descriptor::wait_type type, const Action& action) {
        descriptor_.async_wait(type, [action](error_code error) {
            if (!error) action();
        });
    }

    template <class Action>
    void after(Clock::duration time, const Action& action) {
        deadline_.expires_after(time);
        deadline_.async_wait([action](error_code error) {
            if (!error) action();
        });
    }

    Stream end() {
        over_ = true;
        descriptor_.release();
        deadline_.cancel();
        return std::move(stream_);
    }

private:
    Stream stream_;
    Descriptor descriptor_;
    asio::steady_timer deadline_;
    bool over_ = false;
};

// Closing a socket with unread input resets it, and a reset can destroy the last message before it is read.
// So send the rest, say that it is all, and wait for the other end to close.
void linger(const std::shared_ptr<Watch>& watch, size_t discarded) {
    if (watch->is_over()) return;
    Stream& stream = watch->stream();
    stream.flush();
    if (stream.queued() > 0) {
        watch->when_ready(Descriptor::wait_write, [=] { linger(watch, discarded); });
        return;
    }
    stream.finish_sending();
    discarded += stream.discard();
    if (stream.is_gone() || discarded > kLingerBytes) {
        watch->end();
    } else {
        watch->when_ready(Descriptor::wait_read, [=] { linger(watch, discarded); });
    }
}

class TcpLink final : public Link {
public:
    TcpLink(asio::io_context& context, Stream stream) : context_(context), stream_(std::move(stream)) {}

    ~TcpLink() override {
        if (stream_.is_gone()) return;
        try {
            const auto watch = std::make_shared<Watch>(context_, std::move(stream_));
            watch->after(kLingerTime, [watch] { watch->end(); });
            linger(watch, 0);
        } catch (const std::exception&) {
            return;  // the socket is closed without lingering
        }
    }

    void poll() override { stream_.poll(); }
    Incoming next() override { return stream_.next(); }
    void send(std::string_view message) override { stream_.send(message); }
    void flush() override { stream_.flush(); }
    size_t queued() const override { return stream_.queued(); }
    std::string_view address() const override { return stream_.address(); }

private:
    asio::io_context& context_;
    Stream stream_;
};

std::string text_of(const tcp::endpoint& endpoint) {
    std::ostringstream text;
    text << endpoint;
    return text.str();
}

}  // namespace

class TcpListener::Acceptor : public std::enable_shared_from_this<Acceptor> {
public:
    Acceptor(asio::io_context& context, AddressLimit& limit, ListenerOptions options)
        : context_(context), limit_(limit), options_(std::move(options)), socket_(context), pause_(context) {
        error_code error;
        const tcp::endpoint endpoint(asio::ip::make_address(options_.address, error), options_.port);
        if (error)
            throw std::runtime_error("cannot listen on '" + options_.address + "': it is not an IP address");
        try {
            socket_ = tcp::acceptor(context, endpoint);
            socket_.non_blocking(true);
        } catch (const boost::system::system_error& fault) {
            throw std::runtime_error("cannot listen on " + text_of(endpoint) + ": " + fault.code().message());
        }
    }

    std::string endpoint() const { return text_of(socket_.local_endpoint()); }

    void accept() {
        if (!socket_.is_open()) return;
        socket_.async_accept(peer_, [self = shared_from_this()](error_code error, tcp::socket socket) {
            if (!self->socket_.is_open()) return;
            if (!error) {
                const tcp::endpoint peer = self->peer_;
                self->accept();  // first, so that accepting goes on even if this connection throws
                self->admit(std::move(socket), peer);
                self->accept_backlog();
                return;
            }
            // Out of descriptors, the connection stays in the backlog, and trying again at once would spin.
            self->options_.on_trouble(error.message());
            self->pause_.expires_after(kAcceptRetryTime);
            self->pause_.async_wait([self](error_code) { self->accept(); });
        });
    }

    void stop() {
        socket_.close();
        pause_.cancel();
        while (!waiting_.empty()) give_up(*waiting_.begin(), Greeting::kStopping);
    }

private:
    // When ticks run late the loop turns seldom, and one connection a turn would keep the rest waiting.
    void accept_backlog() {
        for (int i = 0; i < kMostAcceptedAtOnce; ++i) {
            error_code error;
            tcp::endpoint peer;
            tcp::socket socket = socket_.accept(peer, error);
            if (error) return;
            admit(std::move(socket), peer);
        }
    }

    void admit(tcp::socket socket, const tcp::endpoint& peer) {
        error_code error;
        if (socket.set_option(tcp::no_delay(true), error)) return;  // it has gone already
        AddressLimit::Ticket ticket = limit_.admit(peer.address().to_string());
        if (!ticket) {
            if (refused_.use_count() > kMostRefusedAtOnce) return;
            Stream stream(socket.release(), text_of(peer), refused_);
            options_.on_greeting(Greeting::kTooManyConnections, {},
                                 std::make_unique<TcpLink>(context_, std::move(stream)));
            return;
        }
        const auto watch =
            std::make_shared<Watch>(context_, Stream(socket.release(), text_of(peer), std::move(ticket)));
        waiting_.insert(watch);
        watch->after(options_.greeting_time,
                     [self = shared_from_this(), watch] { self->give_up(watch, Greeting::kTimedOut); });
        read_greeting(watch);
    }

    void read_greeting(const std::shared_ptr<Watch>& watch) {
        if (watch->is_over()) return;
        watch->stream().poll();
        const Link::Incoming incoming = watch->stream().next();
        if (incoming.status == Link::Status::kNothing) {
            watch->when_ready(Descriptor::wait_read,
                              [self = shared_from_this(), watch] { self->read_greeting(watch); });
            return;
        }
        const std::string message(incoming.message);
        waiting_.erase(watch);
        auto link = std::make_unique<TcpLink>(context_, watch->end());
        if (incoming.status == Link::Status::kGone) return;
        options_.on_greeting(
            incoming.status == Link::Status::kMessage ? Greeting::kMessage : Greeting::kTooLarge, message,
            std::move(link));
    }

    void give_up(const std::shared_ptr<Watch>& watch, Greeting why) {
        if (watch->is_over()) return;
        auto link = std::make_unique<TcpLink>(context_, watch->end());
        waiting_.erase(waiting_.find(watch));
        options_.on_greeting(why, {}, std::move(link));
    }

    asio::io_context& context_;
    AddressLimit& limit_;
    ListenerOptions options_;
    tcp::acceptor socket_;
    tcp::endpoint peer_;
    asio::steady_timer pause_;
    std::set<std::shared_ptr<Watch>> waiting_;
    AddressLimit::Ticket refused_ = std::make_shared<char>();
};

TcpListener::TcpListener(Loop& loop, AddressLimit& limit, ListenerOptions options)
    : acceptor_(std::make_shared<Acceptor>(loop.context(), limit, std::move(options))) {
    acceptor_->accept();
}

TcpListener::~TcpListener() = default;

std::string TcpListener::endpoint() const { return acceptor_->endpoint(); }

void TcpListener::stop() { acceptor_->stop(); }

}  // namespace lair::net

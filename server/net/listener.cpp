#include "net/listener.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "net/timer.h"

namespace lair::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr auto kAcceptRetryTime = std::chrono::milliseconds(100);
// Refused connections count against no address, so they need a bound of their own.
constexpr long kMostRefusedAtOnce = 128;

std::string text_of(const tcp::endpoint& endpoint) {
    std::ostringstream text;
    text << endpoint;
    return text.str();
}

}  // namespace

class Listener::Acceptor : public std::enable_shared_from_this<Acceptor> {
public:
    Acceptor(Loop& loop, AddressLimit& limit, ListenerOptions options)
        : limit_(limit), options_(std::move(options)), socket_(loop.context()), pause_(loop) {
        error_code error;
        const tcp::endpoint endpoint(asio::ip::make_address(options_.address, error), options_.port);
        if (error)
            throw std::runtime_error("cannot listen on '" + options_.address + "': it is not an IP address");
        try {
            socket_ = tcp::acceptor(loop.context(), endpoint);
        } catch (const boost::system::system_error& fault) {
            throw std::runtime_error("cannot listen on " + text_of(endpoint) + ": " + fault.code().message());
        }
    }

    tcp::endpoint endpoint() const { return socket_.local_endpoint(); }

    void accept() {
        socket_.async_accept(peer_, [self = shared_from_this()](error_code error, tcp::socket socket) {
            if (self->socket_.is_open()) self->on_accept(error, std::move(socket));
        });
    }

    void stop() {
        socket_.close();
        pause_.cancel();
    }

private:
    void on_accept(error_code error, tcp::socket socket) {
        if (error) {
            // Out of descriptors, the connection stays in the backlog, and trying again at once would spin.
            options_.on_trouble(error.message());
            pause_.call_after(kAcceptRetryTime, [this] { accept(); });
            return;
        }
        Peer peer{peer_.address().to_string(), text_of(peer_)};
        accept();  // first, so that accepting goes on even if this connection throws
        if (socket.set_option(tcp::no_delay(true), error)) return;  // it has gone already
        peer.ticket = limit_.admit(peer.ip);
        const bool is_past_limit = !peer.ticket;
        if (is_past_limit && refused_.use_count() > kMostRefusedAtOnce) return;
        if (is_past_limit) peer.ticket = refused_;
        options_.on_connection(Stream(socket.release(), std::move(peer)), is_past_limit);
    }

    AddressLimit& limit_;
    ListenerOptions options_;
    tcp::acceptor socket_;
    tcp::endpoint peer_;
    Timer pause_;
    AddressLimit::Ticket refused_ = std::make_shared<char>();
};

Listener::Listener(Loop& loop, AddressLimit& limit, ListenerOptions options)
    : acceptor_(std::make_shared<Acceptor>(loop, limit, std::move(options))) {
    acceptor_->accept();
}

Listener::~Listener() = default;

std::string Listener::endpoint() const { return text_of(acceptor_->endpoint()); }
uint16_t Listener::port() const { return acceptor_->endpoint().port(); }

void Listener::stop() { acceptor_->stop(); }

}  // namespace lair::net

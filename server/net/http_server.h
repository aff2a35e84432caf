// Reads one HTTP request from each connection, and lets a handler answer it or upgrade it to a WebSocket.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/closer.h"
#include "net/http.h"
#include "net/networks.h"
#include "net/socket_link.h"
#include "net/waiting_room.h"

namespace lair::net {

// Of a request's header, and again of its body.
inline constexpr uint32_t kHttpRequestBytes = 16 << 10;

class HttpServer;

// A request that awaits its answer, on the server's thread. Only the first answer counts.
class Exchange {
public:
    Exchange(HttpServer& server, Stream stream) : server_(server), stream_(std::move(stream)) {}

    const Request& request() const { return request_; }
    // The client's, as far as proxies are believed.
    const std::string& ip() const { return ip_; }
    void respond(const Response& response);
    // Null, with a refusal sent, unless the request is a sound WebSocket handshake.
    std::unique_ptr<SocketLink> upgrade(const std::string& subprotocol = {});

private:
    friend class HttpServer;

    HttpServer& server_;
    std::optional<Stream> stream_;
    Request request_;
    std::string ip_;
};

class HttpServer {
public:
    using Handler = std::function<void(const std::shared_ptr<Exchange>&)>;

    struct Options {
        // What comes from these counts against the address in its X-Forwarded-For.
        Networks proxies;
        // Told of every status that is sent.
        std::function<void(int)> on_response;
        // Told, once for each cause, that the limits on addresses do not hold.
        std::function<void(const std::string&)> on_hidden_clients;
    };

    HttpServer(WaitingRoom& waiting, Closer& closer, AddressLimit& limit, Options options)
        : waiting_(waiting), closer_(closer), limit_(limit), options_(std::move(options)) {}

    // The arguments are a Listener's.
    void serve(Stream stream, bool is_past_limit, Handler handler);
    // Reports a request that came by a proxy, and yet counts against no client's address.
    void check_for_proxy(const Exchange& exchange);

private:
    friend class Exchange;

    bool admit_forwarded(const Request& request, Peer& peer);

    WaitingRoom& waiting_;
    Closer& closer_;
    AddressLimit& limit_;
    Options options_;
    bool has_met_unlisted_proxy_ = false;
    bool has_met_silent_proxy_ = false;
};

// {"error": sentence}
Response error_response(int status, const std::string& sentence);

// The items of a header such as "a, b".
std::vector<std::string> split_list(std::string_view header);

// "HTTPS://Example.com:443/" is "https://example.com". None if it is more or less than an origin.
std::optional<std::string> parse_origin(const std::string& text);

// Whether the request has no Origin, or one that names the host that the request went to.
bool is_same_origin(const Request& request);

}  // namespace lair::net

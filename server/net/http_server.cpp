#include "net/http_server.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/url/parse.hpp>
#include <nlohmann/json.hpp>
#include <utility>

#include "net/websocket.h"

namespace lair::net {
namespace {

namespace http = boost::beast::http;

// Browsers leave characters in a query that a URL may not have, such as brackets, and it is seldom Lair's
// own.
std::map<std::string, std::string> read_query(std::string_view query) {
    const auto decode = [](std::string_view text) {
        const auto encoded = boost::urls::make_pct_string_view(text);
        return encoded ? encoded->decode() : std::string(text);
    };
    std::map<std::string, std::string> values;
    while (!query.empty()) {
        const std::string_view item = query.substr(0, query.find('&'));
        query.remove_prefix(std::min(query.size(), item.size() + 1));
        const std::string_view key = item.substr(0, item.find('='));
        values[decode(key)] = decode(item.substr(std::min(item.size(), key.size() + 1)));
    }
    return values;
}

// "203.0.113.7:5123" and "[2001:db8::7]:5123" without their ports and brackets.
std::string host_of(const std::string& text) {
    if (parse_address(text)) return text;
    const auto authority = boost::urls::parse_authority(text);
    return authority ? authority->host_address() : text;
}

class RequestReader {
public:
    RequestReader() {
        parser_.header_limit(kHttpRequestBytes);
        parser_.body_limit(kHttpRequestBytes);
        parser_.eager(true);
    }

    // Says whether there is no more to wait for.
    bool read(Stream& stream) {
        stream.poll();
        const std::string_view bytes = stream.unread();
        if (!bytes.empty()) stream.consume(parser_.put(boost::asio::buffer(bytes), error_));
        // Beast's limits leave out the framing of a chunked body.
        if (stream.unread().size() > kHttpRequestBytes && error_ == http::error::need_more)
            error_ = http::error::header_limit;
        if (error_ == http::error::need_more) error_ = {};
        return error_ || parser_.is_done() || stream.is_gone();
    }

    // Fills `request`, or gives the refusal.
    std::optional<Response> finish(Request& request) {
        const std::string limit = " may have at most " + std::to_string(kHttpRequestBytes) + " bytes.";
        if (error_ == http::error::header_limit) return error_response(431, "A request's header" + limit);
        if (error_ == http::error::body_limit) return error_response(413, "A request's body" + limit);
        if (error_ || !parser_.is_done()) return error_response(400, "That is not an HTTP request.");
        auto& message = parser_.get();
        const std::string_view target = message.target();
        const std::string_view path = target.substr(0, target.find('?'));
        const auto url = boost::urls::parse_origin_form(path);
        if (!url) return error_response(400, "That is not a path.");
        request.method = message.method_string();
        for (std::string segment : url->segments()) request.path.push_back(std::move(segment));
        request.query = read_query(target.substr(std::min(target.size(), path.size() + 1)));
        for (const auto& field : message) {
            std::string& value = request.headers[boost::to_lower_copy(std::string(field.name_string()))];
            value += (value.empty() ? "" : ", ") + std::string(field.value());
        }
        request.body = std::move(message.body());
        return std::nullopt;
    }

private:
    http::request_parser<http::string_body> parser_;
    boost::system::error_code error_;
};

Response too_many_connections() { return error_response(429, "This address has too many connections."); }

}  // namespace

Response error_response(int status, const std::string& sentence) {
    const nlohmann::json body{{"error", sentence}};
    return {status, "application/json",
            body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"};
}

std::vector<std::string> split_list(std::string_view header) {
    std::vector<std::string> items;
    while (!header.empty()) {
        const std::string_view item = header.substr(0, header.find(','));
        header.remove_prefix(std::min(header.size(), item.size() + 1));
        items.push_back(boost::trim_copy(std::string(item)));
    }
    return items;
}

std::optional<std::string> parse_origin(const std::string& text) {
    const auto url = boost::urls::parse_absolute_uri(text);
    if (!url || url->encoded_host().empty() || url->has_userinfo() || url->has_query() ||
        url->encoded_path().size() > 1 || text.find('*') != std::string::npos ||
        (url->has_port() && url->port_number() == 0))
        return std::nullopt;
    const std::string scheme = boost::to_lower_copy(std::string(url->scheme()));
    const uint16_t port = url->port_number();
    const bool is_usual = port == 0 || (scheme == "http" && port == 80) || (scheme == "https" && port == 443);
    return scheme + "://" + boost::to_lower_copy(std::string(url->encoded_host())) +
           (is_usual ? "" : ":" + std::to_string(port));
}

bool is_same_origin(const Request& request) {
    if (!request.headers.contains("origin")) return true;
    const auto origin = boost::urls::parse_uri(request.header("origin"));
    return origin && boost::beast::iequals(origin->encoded_authority(), request.header("host"));
}

void Exchange::respond(const Response& response) {
    if (!stream_) return;
    std::string& out = stream_->outbox();
    out += "HTTP/1.1 " + std::to_string(response.status) + " " +
           std::string(http::obsolete_reason(http::int_to_status(response.status))) +
           "\r\nConnection: close\r\nCache-Control: " +
           (response.never_changes ? "max-age=31536000, immutable" : "no-cache") +
           "\r\nX-Content-Type-Options: nosniff\r\nContent-Type: " + response.content_type + "\r\n";
    const size_t length = (response.shared_body ? *response.shared_body : response.body).size();
    if (response.status != 304) out += "Content-Length: " + std::to_string(length) + "\r\n";
    for (const auto& [name, value] : response.headers)
        out.append(name).append(": ").append(value).append("\r\n");
    out += "\r\n";
    const bool has_body = request_.method != "HEAD";
    if (has_body) out += response.body;
    server_.options_.on_response(response.status);
    if (has_body && response.shared_body) stream_->send_shared(response.shared_body);
    server_.closer_.close(std::move(*stream_));
    stream_.reset();
}

std::unique_ptr<SocketLink> Exchange::upgrade(const std::string& subprotocol) {
    if (!stream_) return nullptr;
    std::unique_ptr<SocketLink> link =
        accept_websocket(server_.closer_, std::move(*stream_), request_, subprotocol);
    stream_.reset();
    server_.options_.on_response(link ? 101 : 400);
    return link;
}

// Each proxy appends the address that it heard from, so only the end of the list can be believed.
bool HttpServer::admit_forwarded(const Request& request, Peer& peer) {
    std::vector<std::string> chain = split_list(request.header("x-forwarded-for"));
    for (; !chain.empty() && parse_address(host_of(chain.back())); chain.pop_back()) {
        if (!options_.proxies.contains(parse_address(peer.ip).value_or(Address{}))) break;
        const std::string ip = host_of(chain.back());
        peer = {ip, ip, limit_.admit(ip)};
    }
    return peer.ticket != nullptr;
}

void HttpServer::check_for_proxy(const Exchange& exchange) {
    const Request& request = exchange.request();
    const std::string& ip = exchange.ip();
    const std::vector<std::string> chain = split_list(request.header("x-forwarded-for"));
    if (std::any_of(chain.begin(), chain.end(), [&](const std::string& item) { return host_of(item) == ip; }))
        return;
    const bool is_relayed = !chain.empty() || request.headers.contains("forwarded") ||
                            request.headers.contains("x-real-ip") ||
                            request.headers.contains("x-forwarded-proto");
    const Address address = parse_address(ip).value_or(Address{});
    if (!options_.proxies.contains(address)) {
        if (is_relayed && !std::exchange(has_met_unlisted_proxy_, true))
            options_.on_hidden_clients(ip +
                                       " seems to be a proxy, and the limits on addresses count all its "
                                       "clients as one: name it in --proxy-cidr");
        return;
    }
    // A browser on this machine asks for a host on this machine.
    const Networks loopback = Networks::with_loopback();
    const auto is_foreign = [&](const std::string& authority) {
        const std::string host = host_of(authority);
        const std::optional<Address> named = parse_address(host);
        return !host.empty() && !host.ends_with("localhost") && !(named && loopback.contains(*named));
    };
    const auto origin = boost::urls::parse_uri(request.header("origin"));
    const bool is_from_afar = is_foreign(std::string(request.header("host"))) ||
                              (origin && is_foreign(std::string(origin->encoded_authority())));
    if ((is_relayed || is_from_afar) && !std::exchange(has_met_silent_proxy_, true))
        options_.on_hidden_clients(ip +
                                   " seems to be a proxy, and no limit on addresses holds for its clients: "
                                   "have it append each client's address to X-Forwarded-For");
}

void HttpServer::serve(Stream stream, bool is_past_limit, Handler handler) {
    const int descriptor = stream.descriptor();
    const auto exchange = std::make_shared<Exchange>(*this, std::move(stream));
    if (is_past_limit) {
        exchange->respond(too_many_connections());
        return;
    }
    const auto reader = std::make_shared<RequestReader>();
    Stream& own = *exchange->stream_;  // NOLINT(bugprone-unchecked-optional-access): it is not answered yet
    waiting_.add({descriptor, [reader, &own] { return reader->read(own); },
                  [this, exchange, reader, &own, handler = std::move(handler)](WaitingRoom::Verdict verdict) {
                      if (verdict == WaitingRoom::Verdict::kStopping) {
                          exchange->respond(error_response(503, "The server is stopping."));
                      } else if (verdict == WaitingRoom::Verdict::kTimedOut) {
                          exchange->respond(error_response(408, "No whole request came in time."));
                      } else if (const std::optional<Response> refusal = reader->finish(exchange->request_)) {
                          exchange->respond(*refusal);
                      } else if (!admit_forwarded(exchange->request_, own.peer())) {
                          exchange->respond(too_many_connections());
                      } else {
                          exchange->ip_ = own.peer().ip;
                          handler(exchange);
                      }
                  }});
}

}  // namespace lair::net

#include "net/http_server.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/url/parse.hpp>
#include <nlohmann/json.hpp>

#include "net/websocket.h"

namespace lair::net {
namespace {

namespace http = boost::beast::http;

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
        const auto url = boost::urls::parse_origin_form(message.target());
        if (!url) return error_response(400, "That is not a path.");
        request.method = message.method_string();
        for (std::string segment : url->segments()) request.path.push_back(std::move(segment));
        for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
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
           "\r\nConnection: close\r\nCache-Control: no-cache\r\nX-Content-Type-Options: "
           "nosniff\r\nContent-Type: " +
           response.content_type + "\r\nContent-Length: " + std::to_string(response.body.size()) + "\r\n";
    for (const auto& [name, value] : response.headers)
        out.append(name).append(": ").append(value).append("\r\n");
    out += "\r\n";
    if (request_.method != "HEAD") out += response.body;
    server_.options_.on_response(response.status);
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
    for (; !chain.empty() && parse_address(chain.back()); chain.pop_back()) {
        if (!options_.proxies.contains(parse_address(peer.ip).value_or(Address{}))) break;
        peer = {chain.back(), chain.back(), limit_.admit(chain.back())};
    }
    return peer.ticket != nullptr;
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
                          handler(exchange);
                      }
                  }});
}

}  // namespace lair::net

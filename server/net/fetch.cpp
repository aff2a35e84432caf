#include "net/fetch.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

namespace lair::net {

Response fetch(const Call& call, std::chrono::milliseconds patience) {
    namespace asio = boost::asio;
    using boost::system::error_code;

    error_code outcome;
    const asio::ip::tcp::endpoint endpoint(asio::ip::make_address(call.ip, outcome), call.port);
    if (outcome) return {0, "", "'" + call.ip + "' is not an IP address"};
    const std::string request = call.method + " " + call.target +
                                " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                "Content-Type: application/json\r\nContent-Length: " +
                                std::to_string(call.json.size()) + "\r\n\r\n" + call.json;
    boost::beast::flat_buffer buffer;
    boost::beast::http::response<boost::beast::http::string_body> answer;
    asio::io_context context(1);
    asio::ip::tcp::socket socket(context);
    outcome = asio::error::timed_out;
    socket.async_connect(endpoint, [&](error_code error) {
        if (!error) asio::write(socket, asio::buffer(request), error);  // small enough never to block
        if (error) {
            outcome = error;
            return;
        }
        boost::beast::http::async_read(socket, buffer, answer,
                                       [&](error_code last, size_t) { outcome = last; });
    });
    context.run_for(patience);
    if (outcome) return {0, "", outcome.message()};
    return {static_cast<int>(answer.result_int()), "", answer.body()};
}

}  // namespace lair::net

#include "bots/transport/address.h"

#include <algorithm>
#include <stdexcept>

namespace lair::bots {
namespace {

// `text` is what follows the scheme. It goes into an HTTP request as it is.
Address split_url(std::string_view text, std::string_view usual_port, std::string_view usual_path) {
    if (!std::all_of(text.begin(), text.end(), [](char byte) { return byte > ' ' && byte <= '~'; })) {
        throw std::invalid_argument("an address takes only printable ASCII, and no spaces");
    }
    const size_t slash = std::min(text.find('/'), text.size());
    Address address{std::string(text.substr(0, slash)), std::string(text.substr(slash))};
    if (address.host_and_port.empty()) throw std::invalid_argument("the address names no host");
    if (address.host_and_port.ends_with(']') || address.host_and_port.find(':') == std::string::npos) {
        address.host_and_port.append(":").append(usual_port);
    }
    if (address.path.size() <= 1) address.path = usual_path;
    return address;
}

bool has_scheme(std::string_view text) { return text.find("://") != std::string_view::npos; }

}  // namespace

Address parse_game_address(std::string_view text) {
    constexpr std::string_view kScheme = "ws://";
    if (text.starts_with(kScheme)) return split_url(text.substr(kScheme.size()), "80", "/play");
    if (text.starts_with("wss://")) {
        throw std::invalid_argument(
            "wss:// needs TLS, which the bots do not speak; give the server's own port behind the proxy, as "
            "ws://HOST:7780/play, or that of a local TLS tunnel");
    }
    if (has_scheme(text)) throw std::invalid_argument("--connect takes HOST:PORT or ws://HOST:PORT/play");
    return {std::string(text), ""};
}

Address parse_metrics_address(std::string_view text) {
    constexpr std::string_view kScheme = "http://";
    if (text.starts_with(kScheme)) return split_url(text.substr(kScheme.size()), "80", "/metrics");
    if (has_scheme(text)) {
        throw std::invalid_argument("--metrics takes HOST:PORT or http://HOST:PORT/metrics, with no TLS");
    }
    return split_url(text, "7781", "/metrics");
}

}  // namespace lair::bots

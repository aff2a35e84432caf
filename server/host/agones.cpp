#include "host/agones.h"

#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "host/json.h"
#include "net/fetch.h"

namespace lair::host {

std::optional<uint16_t> Agones::find_port() {
    const char* const value =
        std::getenv("AGONES_SDK_HTTP_PORT");  // NOLINT(concurrency-mt-unsafe): nothing sets one
    const std::string text = value == nullptr ? "" : value;
    if (text.empty()) return std::nullopt;
    uint16_t port = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), port).ptr != text.data() + text.size() ||
        port == 0)
        throw std::invalid_argument("AGONES_SDK_HTTP_PORT: '" + text + "' is not a port");
    return port;
}

Agones::Agones(uint16_t port, EventLog& log)
    : port_(port), log_(log), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Agones::report(Report report) {
    const std::lock_guard lock(mutex_);
    news_ = report;
    wake_.notify_one();
}

bool Agones::is_allocated() const {
    const std::lock_guard lock(mutex_);
    return is_allocated_;
}

void Agones::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return news_.has_value(); }) && !stop.stop_requested()) {
        const Report report = std::exchange(news_, std::nullopt).value_or(Report{});
        lock.unlock();
        talk(report);
        lock.lock();
    }
}

std::optional<std::string> Agones::call(const std::string& method, const std::string& target,
                                        const std::string& json) {
    const net::Response answer =
        net::fetch({"127.0.0.1", port_, method, target, json}, std::chrono::seconds(1));
    if (answer.status == 200) return answer.body;
    const std::string trouble = answer.status == 0 ? "the Agones sidecar does not answer: " + answer.body
                                                   : "Agones refused " + target + " with " +
                                                         std::to_string(answer.status) + ": " + answer.body;
    if (std::exchange(last_trouble_, trouble) != trouble) log_.warn("agones", trouble);
    return std::nullopt;
}

void Agones::talk(const Report& report) {
    if (!is_ready_) {
        is_ready_ = call("POST", "/ready").has_value();
        if (!is_ready_) return;
        log_.note("agones", "told Agones that the server is ready");
    }
    if (report.is_healthy) call("POST", "/health");
    if (counted_seats_ != report.seats &&
        call("PATCH", "/v1beta1/counters/players", text_of({{"count", std::to_string(report.seats)}}))) {
        counted_seats_ = report.seats;
    }
    if (!is_allocated()) {
        const Json server = Json::parse(call("GET", "/gameserver", "").value_or(""), nullptr, false);
        const Json::json_pointer state("/status/state");
        if (server.contains(state) && server[state] == "Allocated") {
            log_.note("agones", "Agones has allocated the server");
            const std::lock_guard lock(mutex_);
            is_allocated_ = true;
        } else if (report.seats > 0 && !report.is_over) {
            // Somebody came with no allocation, and a fleet may delete any server that is merely ready.
            call("POST", "/allocate");
        }
    }
    if (report.is_over && !has_asked_for_shutdown_) {
        has_asked_for_shutdown_ = call("POST", "/shutdown").has_value();
        if (has_asked_for_shutdown_) log_.note("agones", "asked Agones to shut the server down");
    }
}

}  // namespace lair::host

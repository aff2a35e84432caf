#include "host/agones.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "host/json.h"
#include "net/fetch.h"

namespace lair::host {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr milliseconds kTimeout = seconds(1);
// The sidecar queues a change of state, so a /ready that does not show yet may still be on its way.
constexpr seconds kReadyInterval(5);
constexpr int32_t kDefaultArrivalSeconds = 60;
constexpr const char* kCounter = "/v1beta1/counters/players";

template <typename Number>
std::optional<Number> parse_number(const std::string& text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

// Empty if there is none. The sidecar writes 64-bit integers as strings too.
std::string string_at(const Json& json, const char* pointer) {
    const Json::json_pointer path(pointer);
    return json.contains(path) && json[path].is_string() ? json[path].get<std::string>() : "";
}

bool is_starting(std::string_view state) {
    // `sdk-server --local --file` starts with no state.
    constexpr std::array<std::string_view, 5> kStates{"", "PortAllocation", "Creating", "Starting",
                                                      "Scheduled"};
    return std::ranges::find(kStates, state) != kStates.end();
}

}  // namespace

std::optional<uint16_t> Agones::find_port() {
    const char* const value =
        std::getenv("AGONES_SDK_HTTP_PORT");  // NOLINT(concurrency-mt-unsafe): nothing sets one
    const std::string text = value == nullptr ? "" : value;
    if (text.empty()) return std::nullopt;
    const uint16_t port = parse_number<uint16_t>(text).value_or(0);
    if (port == 0) throw std::invalid_argument("AGONES_SDK_HTTP_PORT: '" + text + "' is not a port");
    return port;
}

Agones::Agones(uint16_t port, EventLog& log)
    : port_(port), log_(log), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Agones::report(Report report) {
    const std::lock_guard lock(mutex_);
    report_ = report;
    wake_.notify_one();
}

bool Agones::is_allocated() const {
    const std::lock_guard lock(mutex_);
    return is_allocated_;
}

bool Agones::is_retired() const {
    const std::lock_guard lock(mutex_);
    return is_retired_;
}

Agones::Clock::time_point Agones::last_allocation() const {
    const std::lock_guard lock(mutex_);
    return last_allocation_;
}

void Agones::shut_down() {
    const Clock::time_point deadline = Clock::now() + kTimeout;
    // The sidecar keeps only the last state that it was asked for, so no call of the thread's may follow.
    thread_.request_stop();
    if (thread_.joinable()) thread_.join();
    ask_for_shutdown(std::max(std::chrono::ceil<milliseconds>(deadline - Clock::now()), kTimeout / 4));
}

void Agones::run(const std::stop_token& stop) {
    stop_ = stop;
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return report_.has_value(); }) && !stop.stop_requested()) {
        const Report report = std::exchange(report_, std::nullopt).value_or(Report{});
        lock.unlock();
        talk(report);
        lock.lock();
    }
}

void Agones::talk(const Report& report) {
    if (report.is_healthy) call("POST", "/health", "{}");
    if (const std::optional<GameServer> server = read_game_server()) {
        take_note(*server);
        update_state(report, *server);
        // A container that restarts before it is ready must find the fleet's capacity, and not 0.
        if (!is_starting(server->state)) update_counter(report, *server);
    }
    if (report.is_over && !stop_.stop_requested()) ask_for_shutdown(kTimeout);
}

std::optional<Agones::GameServer> Agones::read_game_server() {
    const Json json = Json::parse(call("GET", "/gameserver").value_or(""), nullptr, false);
    if (!json.is_object()) return std::nullopt;
    const std::string arrival = string_at(json, "/object_meta/annotations/lair~1arrival-seconds");
    return GameServer{string_at(json, "/status/state"),
                      string_at(json, "/object_meta/annotations/agones.dev~1last-allocated"),
                      json.contains(Json::json_pointer("/object_meta/labels/lair~1retired")),
                      seconds(parse_number<uint32_t>(arrival).value_or(kDefaultArrivalSeconds))};
}

void Agones::take_note(const GameServer& server) {
    const std::lock_guard lock(mutex_);
    if (server.state == "Allocated") {
        const bool is_first = !std::exchange(is_allocated_, true);
        if (is_first) log_.note("agones", "Agones has allocated the server");
        if (std::exchange(allocation_stamp_, server.allocation_stamp) != server.allocation_stamp || is_first)
            last_allocation_ = Clock::now();
    }
    if (server.is_retired && !std::exchange(is_retired_, true))
        log_.note("agones", "Agones has retired the server: it gets no more parties");
}

void Agones::update_state(const Report& report, const GameServer& server) {
    if (report.is_over || has_asked_for_shutdown_) return;
    if (is_starting(server.state)) {
        // Only ever in these states: /ready takes an allocated server back to Ready.
        if (Clock::now() < next_ready_) return;
        if (call("POST", "/ready", "{}")) log_.note("agones", "told Agones that the server is ready");
        next_ready_ = Clock::now() + kReadyInterval;
    } else if (server.state == "Ready" && (report.seats > 0 || !server.allocation_stamp.empty())) {
        // Somebody came with no allocation, or a /ready that was held up has undone one. A fleet may delete
        // any server that is merely ready.
        call("POST", "/allocate", "{}");
    }
}

void Agones::update_counter(const Report& report, const GameServer& server) {
    // Unlike /gameserver, this includes the updates that the sidecar has queued.
    const Json counter = Json::parse(call("GET", kCounter).value_or(""), nullptr, false);
    if (!counter.is_object()) return;
    const int64_t count = parse_number<int64_t>(string_at(counter, "/count")).value_or(0);
    const int64_t capacity = parse_number<int64_t>(string_at(counter, "/capacity")).value_or(0);
    if (capacity > 0) full_capacity_ = capacity;
    if (count > known_count_)
        reservations_.push_back({count - known_count_, Clock::now() + server.arrival_time});
    known_count_ = count;

    const int64_t new_capacity = report.takes_players && !is_retired() ? full_capacity_ : 0;
    const int64_t new_count = std::min(report.seats + settle_reservations(report.seats), new_capacity);
    if (new_capacity == capacity && new_count == count) return;
    // A difference keeps what an allocation adds in the meantime. None is made at a capacity of 0.
    const Json update = new_capacity == capacity ? Json{{"countDiff", std::to_string(new_count - count)}}
                                                 : Json{{"capacity", std::to_string(new_capacity)},
                                                        {"count", std::to_string(new_count)}};
    if (call("PATCH", kCounter, text_of(update))) known_count_ = new_count;
}

int64_t Agones::settle_reservations(int32_t seats) {
    const Clock::time_point now = Clock::now();
    int64_t arrivals = std::max(seats - std::exchange(known_seats_, seats), 0);
    int64_t reserved = 0;
    for (Reservation& reservation : reservations_) {
        const int64_t taken = std::min(arrivals, reservation.seats);
        arrivals -= taken;
        reservation.seats = now < reservation.expiry ? reservation.seats - taken : 0;
        reserved += reservation.seats;
    }
    std::erase_if(reservations_, [](const Reservation& reservation) { return reservation.seats == 0; });
    return reserved;
}

void Agones::ask_for_shutdown(milliseconds timeout) {
    if (has_asked_for_shutdown_) return;
    has_asked_for_shutdown_ = call("POST", "/shutdown", "{}", timeout).has_value();
    if (has_asked_for_shutdown_) log_.note("agones", "asked Agones to shut the server down");
}

std::optional<std::string> Agones::call(const std::string& method, const std::string& target,
                                        const std::string& json) {
    if (stop_.stop_requested()) return std::nullopt;
    return call(method, target, json, kTimeout);
}

std::optional<std::string> Agones::call(const std::string& method, const std::string& target,
                                        const std::string& json, milliseconds timeout) {
    const net::Response answer = net::fetch({"127.0.0.1", port_, method, target, json}, timeout);
    if (answer.status == 200) {
        troubles_.erase(method + target);
        troubles_.erase("");
        return answer.body;
    }
    // Silence is one trouble, whichever call meets it.
    const bool is_silent = answer.status == 0;
    const std::string trouble = is_silent ? "the Agones sidecar does not answer: " + answer.body
                                          : "Agones refused " + target + " with " +
                                                std::to_string(answer.status) + ": " + answer.body;
    if (std::exchange(troubles_[is_silent ? "" : method + target], trouble) != trouble)
        log_.warn("agones", trouble);
    return std::nullopt;
}

}  // namespace lair::host

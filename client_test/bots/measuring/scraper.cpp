#include "bots/measuring/scraper.h"

#include <array>
#include <stdexcept>
#include <utility>

namespace lair::bots {
namespace {

constexpr int kAnswerSeconds = 5;
constexpr size_t kLongestAnswer = size_t{1} << 20;

}  // namespace

Scraper::Scraper(std::string_view address) : address_(parse_metrics_address(address)) {
    try {
        endpoints_ = client::resolve(address_.host_and_port);
    } catch (const client::ConnectionError& error) {
        throw std::runtime_error("--metrics " + std::string(address) + ": " + error.what());
    }
}

void Scraper::poll(double at, Timeline& timeline) {
    if (!socket_ && at < next_at_) return;
    try {
        if (!socket_) {
            asked_at_ = at;
            next_at_ = at + seconds_between_points(at);
            // The answer to HTTP/1.0 is never in chunks, and ends with its connection.
            request_ = "GET " + address_.path + " HTTP/1.0\r\nHost: " + address_.host_and_port + "\r\n\r\n";
            answer_.clear();
            socket_ = client::Socket::start_connecting(endpoints_[endpoint_]);
        }
        if (exchange()) {
            record(at, timeline);
            socket_.reset();
        } else if (at - asked_at_ > kAnswerSeconds) {
            throw std::runtime_error("no whole answer came in " + std::to_string(kAnswerSeconds) + " s");
        }
    } catch (const std::runtime_error& error) {
        timeline.metrics_failure = error.what();
        endpoint_ = (endpoint_ + 1) % endpoints_.size();
        socket_.reset();
    }
}

// True once the answer has ended.
bool Scraper::exchange() {
    request_.erase(0, socket_->write(request_));
    std::array<char, size_t{64} << 10> buffer;
    try {
        answer_.append(buffer.data(), socket_->read(buffer));
    } catch (const client::ConnectionError&) {
        if (answer_.empty()) throw;
        return true;
    }
    if (answer_.size() > kLongestAnswer) throw std::runtime_error("the answer is longer than 1 MiB");
    return false;
}

void Scraper::record(double at, Timeline& timeline) {
    std::optional<TickHistogram> histogram = parse_tick_histogram(answer_);
    if (!histogram) throw std::runtime_error("the answer has no lair_tick_seconds; is this the admin port?");
    if (std::optional<TickTimes> times = last_ ? ticks_between(*last_, *histogram) : std::nullopt) {
        times->at = at;
        timeline.ticks.push_back(*times);
    }
    last_ = std::move(histogram);
}

}  // namespace lair::bots

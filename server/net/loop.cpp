#include "net/loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <utility>

namespace lair::net {

namespace asio = boost::asio;

Loop::Loop() : context_(std::make_unique<asio::io_context>(1)) {}
Loop::~Loop() = default;

void Loop::run() { context_->run(); }

struct Timer::State {
    explicit State(asio::io_context& context) : timer(context) {}

    asio::steady_timer timer;
};

Timer::Timer(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}
Timer::~Timer() = default;

void Timer::call_at(Clock::time_point when, std::function<void()> action) {
    state_->timer.expires_at(when);
    // A wait that has already ended cannot be cancelled, so it checks that its timer is still there.
    state_->timer.async_wait(
        [alive = std::weak_ptr(state_), action = std::move(action)](boost::system::error_code error) {
            if (!error && !alive.expired()) action();
        });
}

struct Signals::State : std::enable_shared_from_this<State> {
    State(asio::io_context& context, std::function<void(int)> on_signal)
        : set(context), action(std::move(on_signal)) {}

    void wait() {
        set.async_wait([weak = weak_from_this()](boost::system::error_code error, int number) {
            const std::shared_ptr<State> self = weak.lock();
            if (error || !self || self->ignored) return;
            self->wait();
            self->action(number);
        });
    }

    asio::signal_set set;
    std::function<void(int)> action;
    bool ignored = false;
};

Signals::Signals(Loop& loop, std::initializer_list<int> numbers, std::function<void(int)> action)
    : state_(std::make_shared<State>(loop.context(), std::move(action))) {
    for (const int number : numbers) state_->set.add(number);
    state_->wait();
}

Signals::~Signals() = default;

void Signals::ignore() {
    state_->ignored = true;
    state_->set.cancel();
}

}  // namespace lair::net

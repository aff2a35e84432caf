#include "net/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <utility>
#include <vector>

namespace lair::net {

namespace asio = boost::asio;

Loop::Loop() : context_(std::make_unique<asio::io_context>(1)) {}
Loop::~Loop() = default;

void Loop::run(const std::function<void(const std::exception&)>& on_fault) {
    while (!context_->stopped()) {
        try {
            context_->run();
        } catch (const std::exception& fault) {
            on_fault(fault);
        }
    }
}

void Loop::run_for(Clock::duration time) { context_->run_for(time); }

void Loop::post(std::function<void()> action) { asio::post(*context_, std::move(action)); }

Loop::Hold Loop::hold() {
    return std::make_shared<asio::executor_work_guard<asio::io_context::executor_type>>(
        context_->get_executor());
}

struct Timer::State {
    explicit State(asio::io_context& context) : timer(context) {}

    asio::steady_timer timer;
    uint64_t turn = 0;
};

Timer::Timer(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}
Timer::~Timer() = default;

void Timer::call_at(Clock::time_point when, std::function<void()> action) {
    state_->timer.expires_at(when);
    // A wait that has already ended cannot be cancelled, so it checks that it is still wanted.
    state_->timer.async_wait([weak = std::weak_ptr(state_), turn = ++state_->turn,
                              action = std::move(action)](boost::system::error_code) {
        const std::shared_ptr<State> state = weak.lock();
        if (state && state->turn == turn) action();
    });
}

void Timer::call_after(Clock::duration time, std::function<void()> action) {
    call_at(Clock::now() + time, std::move(action));
}

void Timer::call_every(Clock::duration time, const std::function<void()>& action) {
    call_after(time, [this, time, action] {
        call_every(time, action);
        action();
    });
}

void Timer::cancel() {
    ++state_->turn;
    state_->timer.cancel();
}

struct Watch::State : std::enable_shared_from_this<State> {
    State(asio::io_context& context, int number) : descriptor(context, number) {}

    void wait(asio::posix::stream_descriptor::wait_type type, std::function<void()> action) {
        descriptor.async_wait(
            type, [weak = weak_from_this(), action = std::move(action)](boost::system::error_code) {
                if (!weak.expired()) action();
            });
    }

    asio::posix::stream_descriptor descriptor;
};

Watch::Watch(Loop& loop, int descriptor) : state_(std::make_shared<State>(loop.context(), descriptor)) {}
Watch::~Watch() { state_->descriptor.release(); }

void Watch::when_readable(std::function<void()> action) {
    state_->wait(asio::posix::stream_descriptor::wait_read, std::move(action));
}

void Watch::when_writable(std::function<void()> action) {
    state_->wait(asio::posix::stream_descriptor::wait_write, std::move(action));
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
    std::vector<int> numbers;
    std::function<void(int)> action;
    bool ignored = false;
};

Signals::Signals(Loop& loop, std::initializer_list<int> numbers, std::function<void(int)> action)
    : state_(std::make_shared<State>(loop.context(), std::move(action))) {
    state_->numbers = numbers;
    for (const int number : numbers) state_->set.add(number);
    state_->wait();
}

// Asio gives the signals their default action back, by which one more would spoil a clean exit.
Signals::~Signals() {
    if (!state_->ignored) return;
    const std::vector<int> numbers = std::move(state_->numbers);
    state_.reset();
    for (const int number : numbers) std::signal(number, SIG_IGN);
}

void Signals::ignore() {
    state_->ignored = true;
    state_->set.cancel();
}

}  // namespace lair::net

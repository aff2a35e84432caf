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

struct Timer::Impl {
    explicit Impl(asio::io_context& context) : timer(context) {}

    asio::steady_timer timer;
    uint64_t turn = 0;
};

Timer::Timer(Loop& loop) : impl_(std::make_shared<Impl>(loop.context())) {}
Timer::~Timer() = default;

void Timer::call_at(Clock::time_point when, std::function<void()> action) {
    impl_->timer.expires_at(when);
    // A wait that has already ended cannot be cancelled, so it checks that it is still wanted.
    impl_->timer.async_wait([weak = std::weak_ptr(impl_), turn = ++impl_->turn,
                             action = std::move(action)](boost::system::error_code) {
        const std::shared_ptr<Impl> impl = weak.lock();
        if (impl && impl->turn == turn) action();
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
    ++impl_->turn;
    impl_->timer.cancel();
}

struct Watch::Impl : std::enable_shared_from_this<Impl> {
    Impl(asio::io_context& context, int number) : descriptor(context, number) {}

    void wait(asio::posix::stream_descriptor::wait_type type, std::function<void()> action) {
        descriptor.async_wait(
            type, [weak = weak_from_this(), action = std::move(action)](boost::system::error_code) {
                if (!weak.expired()) action();
            });
    }

    asio::posix::stream_descriptor descriptor;
};

Watch::Watch(Loop& loop, int descriptor) : impl_(std::make_shared<Impl>(loop.context(), descriptor)) {}
Watch::~Watch() { impl_->descriptor.release(); }

void Watch::when_readable(std::function<void()> action) {
    impl_->wait(asio::posix::stream_descriptor::wait_read, std::move(action));
}

void Watch::when_writable(std::function<void()> action) {
    impl_->wait(asio::posix::stream_descriptor::wait_write, std::move(action));
}

struct Signals::Impl : std::enable_shared_from_this<Impl> {
    Impl(asio::io_context& context, std::function<void(int)> on_signal)
        : set(context), action(std::move(on_signal)) {}

    void wait() {
        set.async_wait([weak = weak_from_this()](boost::system::error_code error, int number) {
            const std::shared_ptr<Impl> self = weak.lock();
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
    : impl_(std::make_shared<Impl>(loop.context(), std::move(action))) {
    impl_->numbers = numbers;
    for (const int number : numbers) impl_->set.add(number);
    impl_->wait();
}

// Asio gives the signals their default action back, by which one more would spoil a clean exit.
Signals::~Signals() {
    if (!impl_->ignored) return;
    const std::vector<int> numbers = std::move(impl_->numbers);
    impl_.reset();
    for (const int number : numbers) std::signal(number, SIG_IGN);
}

void Signals::ignore() {
    impl_->ignored = true;
    impl_->set.cancel();
}

}  // namespace lair::net

#include "net/timer.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <utility>

namespace lair::net {

namespace asio = boost::asio;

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

}  // namespace lair::net

#include "net/signals.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <utility>
#include <vector>

namespace lair::net {

namespace asio = boost::asio;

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

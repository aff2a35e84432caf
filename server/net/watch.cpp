#include "net/watch.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <utility>

namespace lair::net {

namespace asio = boost::asio;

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

}  // namespace lair::net

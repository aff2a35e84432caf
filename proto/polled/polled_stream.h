// Lets Beast run on buffers and a queue of its own, with no event loop, so that a WebSocket's owner alone
// decides when its socket is touched. The server and the bots both use it. It is heavy, so only source files
// include it.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace lair::polled {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

// A function that need not be copyable.
struct Task {
    Task() = default;
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    virtual ~Task() = default;
    virtual void run() = 0;
};

template <class Function>
std::unique_ptr<Task> make_task(Function function) {
    struct Own final : Task {
        explicit Own(Function&& own) : action(std::move(own)) {}
        void run() override { action(); }
        Function action;
    };
    return std::make_unique<Own>(std::move(function));
}

struct TaskExecutor {
    asio::execution_context* context;  // only for a timer that Beast makes, and that is never set
    std::vector<std::unique_ptr<Task>>* tasks;

    asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
        return *context;
    }
    static constexpr auto query(asio::execution::blocking_t /*property*/) noexcept {
        return asio::execution::blocking_t::never;
    }
    template <class Function>
    void execute(Function function) const {
        tasks->push_back(make_task(std::move(function)));
    }
    friend bool operator==(const TaskExecutor&, const TaskExecutor&) noexcept = default;
};

// What Beast takes for a socket. `Stream` has unread(), consume(count), outbox() and is_gone().
template <class Stream>
class PolledStream {
public:
    using executor_type = TaskExecutor;  // NOLINT(readability-identifier-naming): Asio's name

    PolledStream(asio::execution_context& context, Stream& stream) : context_(context), stream_(stream) {}

    TaskExecutor get_executor() noexcept { return {&context_, &tasks_}; }

    // Goes as far as the bytes that have arrived allow.
    void pump() {
        while (!tasks_.empty() || (reading_ && (!stream_.unread().empty() || stream_.is_gone()))) {
            if (tasks_.empty()) tasks_.push_back(std::move(reading_));
            const std::unique_ptr<Task> task = std::move(tasks_.front());
            tasks_.erase(tasks_.begin());
            task->run();
        }
    }

    template <class Buffers>
    size_t read_some(const Buffers& buffers, error_code& error) {
        error = stream_.unread().empty() ? error_code(asio::error::eof) : error_code();
        const size_t size = asio::buffer_copy(buffers, asio::buffer(stream_.unread()));
        stream_.consume(size);
        return size;
    }

    template <class Buffers>
    size_t write_some(const Buffers& buffers, error_code& error) {
        error = {};
        for (const asio::const_buffer part : beast::buffers_range_ref(buffers))
            stream_.outbox().append(static_cast<const char*>(part.data()), part.size());
        return asio::buffer_size(buffers);
    }

    // Beast asks for these two, and never calls them.
    template <class Buffers>
    size_t read_some(const Buffers& buffers);
    template <class Buffers>
    size_t write_some(const Buffers& buffers);

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        reading_ = make_task([this, buffers, then = std::forward<Handler>(handler)]() mutable {
            error_code error;
            const size_t size = read_some(buffers, error);
            then(error, size);
        });
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        error_code error;
        get_executor().execute(
            [size = write_some(buffers, error), then = std::forward<Handler>(handler)]() mutable {
                then(error_code(), size);
            });
    }

    // The socket is its owner's to end.
    friend void teardown(beast::role_type /*role*/, PolledStream& /*stream*/, error_code& error) {
        error = {};
    }
    friend void beast_close_socket(PolledStream& /*stream*/) {}
    template <class Handler>
    friend void async_teardown(beast::role_type /*role*/, PolledStream& stream, Handler&& handler) {
        stream.get_executor().execute(
            [then = std::forward<Handler>(handler)]() mutable { then(error_code()); });
    }

private:
    asio::execution_context& context_;
    Stream& stream_;
    std::vector<std::unique_ptr<Task>> tasks_;
    std::unique_ptr<Task> reading_;
};

}  // namespace lair::polled

// One thread's event loop, with Asio kept out of sight. Whatever is made on a loop is used on that loop's
// thread only, and destroyed before the loop.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace lair::net {

using Clock = std::chrono::steady_clock;

class Loop {
public:
    // Keeps `run` from returning until it is destroyed, on any thread.
    using Hold = std::shared_ptr<void>;

    Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    // Until nothing is left to wait for. An exception that escapes an action goes to `on_fault`.
    void run(const std::function<void(const std::exception&)>& on_fault);
    void run_for(Clock::duration time);

    // From any thread. The actions that one thread posts run in that order.
    void post(std::function<void()> action);
    Hold hold();

    boost::asio::io_context& context() { return *context_; }

private:
    std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace lair::net

// One thread's event loop, with Asio kept out of sight.
#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <memory>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace lair::net {

using Clock = std::chrono::steady_clock;

class Loop {
public:
    Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    // Until nothing is left to wait for.
    void run();

    boost::asio::io_context& context() { return *context_; }

private:
    std::unique_ptr<boost::asio::io_context> context_;
};

// Destroying it cancels the wait.
class Timer {
public:
    explicit Timer(Loop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    void call_at(Clock::time_point when, std::function<void()> action);

private:
    struct State;
    std::shared_ptr<State> state_;
};

class Signals {
public:
    Signals(Loop& loop, std::initializer_list<int> numbers, std::function<void(int)> action);
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    // From now on the signals are caught and ignored, and no longer keep the loop running.
    void ignore();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace lair::net

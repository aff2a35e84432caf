// One thread's event loop, with Asio kept out of sight. Whatever is made on a loop is used on that loop's
// thread only, and destroyed before the loop.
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

// Destroying it cancels the wait.
class Timer {
public:
    explicit Timer(Loop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    // Each of these replaces the wait before it.
    void call_at(Clock::time_point when, std::function<void()> action);
    void call_after(Clock::duration time, std::function<void()> action);
    void call_every(Clock::duration time, const std::function<void()>& action);
    void cancel();

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

// Waits for a socket, which must stay open for longer than this lives. Destroying it cancels the waits.
class Watch {
public:
    Watch(Loop& loop, int descriptor);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    void when_readable(std::function<void()> action);
    void when_writable(std::function<void()> action);

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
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
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace lair::net

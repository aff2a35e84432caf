#include "net/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <utility>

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

}  // namespace lair::net

// Calls an action on a loop when the process gets a signal.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "net/loop.h"

namespace lair::net {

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

// Holds back INT, TERM and HUP while it lives, so that a program with one thread can send its Leave
// before it ends.
#pragma once

#include <csignal>

namespace lair::client {

class StopSignals {
public:
    StopSignals();
    ~StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;

    // Whether one has come since the last call. It does not wait.
    bool take() const;

private:
    sigset_t held_{};
    sigset_t before_{};
};

}  // namespace lair::client

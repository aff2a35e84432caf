#include "client/stop_signals.h"

#include <initializer_list>

namespace lair::client {

StopSignals::StopSignals() {
    sigemptyset(&held_);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // One that is ignored, as HUP is under nohup, stays so.
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held_, number);
    }
    pthread_sigmask(SIG_BLOCK, &held_, &before_);
}

StopSignals::~StopSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

bool StopSignals::take() const {
    const timespec no_wait{};
    return sigtimedwait(&held_, nullptr, &no_wait) > 0;
}

}  // namespace lair::client

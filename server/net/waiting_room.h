// Holds new connections until each has said enough to be handed on, for a bounded time and in a bounded
// number.
#pragma once

#include <cstdint>
#include <functional>
#include <list>

#include "net/loop.h"
#include "net/timer.h"
#include "net/watch.h"

namespace lair::net {

class WaitingRoom {
public:
    enum class Verdict : uint8_t { kReady, kTimedOut, kStopping };

    // With this many waiting, the one that has waited longest times out early.
    static constexpr size_t kCapacity = 4096;

    struct Visitor {
        int descriptor = -1;
        // Reads what has arrived, and says whether that is enough.
        std::function<bool()> is_ready;
        // Called once, when the descriptor is no longer watched.
        std::function<void(Verdict)> then;
    };

    WaitingRoom(Loop& loop, Clock::duration time) : loop_(loop), time_(time) {}

    void add(Visitor visitor);
    // Ends every wait with kStopping.
    void stop();

private:
    struct Wait {
        Wait(Loop& loop, Visitor own)
            : visitor(std::move(own)), watch(loop, visitor.descriptor), deadline(loop) {}

        Visitor visitor;
        Watch watch;
        Timer deadline;
    };
    using Entry = std::list<Wait>::iterator;

    void look(Entry entry);
    void end(Entry entry, Verdict verdict);

    Loop& loop_;
    Clock::duration time_;
    std::list<Wait> waits_;  // the oldest first
};

}  // namespace lair::net

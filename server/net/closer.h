// Closes sockets gently. Closing one with unread input resets it, and a reset can destroy the last message
// before it is read. So this sends the rest, says that it is all, and waits for the other end to close.
#pragma once

#include <functional>
#include <list>
#include <memory>

#include "net/loop.h"
#include "net/stream.h"
#include "net/timer.h"
#include "net/watch.h"

namespace lair::net {

class Closer {
public:
    // A socket that takes no bytes for `patience` is given up.
    Closer(Loop& loop, Clock::duration patience) : loop_(loop), patience_(patience) {}

    // From any thread. The stream ends on the loop's, where its ticket belongs.
    void close(Stream stream);

    // Calls `action` once every socket given so far is closed, by force if `most` passes first.
    void finish(Clock::duration most, std::function<void()> action);

    Loop& loop() { return loop_; }

private:
    struct Closing {
        Closing(Loop& loop, Stream own)
            : stream(std::move(own)), watch(loop, stream.descriptor()), deadline(loop) {}

        Stream stream;
        Watch watch;
        Timer deadline;
        size_t discarded = 0;
    };
    using Entry = std::list<Closing>::iterator;

    void send_rest(Entry entry);
    void await_end(Entry entry);
    void drop(Entry entry);
    void report_if_done();

    Loop& loop_;
    Clock::duration patience_;
    std::list<Closing> closings_;
    Timer last_chance_{loop_};
    std::function<void()> on_finished_;
};

}  // namespace lair::net

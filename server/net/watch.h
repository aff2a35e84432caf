// Waits for a socket, which must stay open for longer than this lives. Destroying it cancels the waits.
#pragma once

#include <functional>
#include <memory>

#include "net/loop.h"

namespace lair::net {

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

}  // namespace lair::net

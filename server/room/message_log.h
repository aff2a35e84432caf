// A room's latest messages of one sort. Each client has a cursor, so one that is slow misses some and queues
// none.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>

namespace lair::room {

class MessageLog {
public:
    static constexpr size_t kCapacity = 32;

    void add(std::string message) {
        if (lines_.size() == kCapacity) lines_.pop_front();
        lines_.push_back(std::move(message));
        ++end_;
    }

    uint64_t begin() const { return end_ - lines_.size(); }
    uint64_t end() const { return end_; }
    // An encoded v1::ServerMessage.
    const std::string& operator[](uint64_t number) const { return lines_[number - begin()]; }

private:
    uint64_t end_ = 0;
    std::deque<std::string> lines_;
};

}  // namespace lair::room

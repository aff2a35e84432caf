// Chat, and word of who joins and leaves.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

namespace lair::room {

// A room's latest messages of one sort. Each client has a cursor, so one that is slow misses some and queues
// none.
class MessageLog {
public:
    static constexpr size_t kCapacity = 32;

    void add(std::string message);

    uint64_t begin() const { return end_ - lines_.size(); }
    uint64_t end() const { return end_; }
    // An encoded v1::ServerMessage.
    const std::string& operator[](uint64_t number) const { return lines_[number - begin()]; }

private:
    uint64_t end_ = 0;
    std::deque<std::string> lines_;
};

std::string encode_line(uint32_t player, const std::string& name, const std::string& text);
std::string encode_presence(uint32_t player, const std::string& name, bool joined);

// The server's encoded answer, if the line is not to be passed on.
std::optional<std::string> refuse_line(const std::string& text, bool is_too_fast);

}  // namespace lair::room

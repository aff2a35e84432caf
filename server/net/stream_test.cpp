#include "net/stream.h"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <memory>

#include "core/random.h"

namespace lair::net {
namespace {

struct StreamPair {
    StreamPair() {
        std::array<int, 2> ends{};
        EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
        from = std::make_unique<Stream>(ends[0], Peer{});
        to = std::make_unique<Stream>(ends[1], Peer{});
    }

    std::unique_ptr<Stream> from;
    std::unique_ptr<Stream> to;
    std::string on_its_way;
};

// The sizes lie on both sides of the small inbox's, and past what a socket takes at once.
TEST(Stream, KeepsItsOwnBytesInOrderThroughPartialReadsFullSocketsAndMoves) {
    Random random{1};
    std::array<StreamPair, 2> pairs;
    bool was_full = false;
    for (int turn = 0; turn < 4000; ++turn) {
        auto& [from, to, on_its_way] = pairs.at(random.below(2));
        std::string bytes(turn % 1000 == 500 ? 400'000 : random.below(100), '\0');
        for (char& byte : bytes) byte = static_cast<char>(random.next());
        from->outbox() += bytes;
        on_its_way += bytes;
        if (random.below(4) != 0) from->flush();
        was_full = was_full || from->queued() > 100'000;
        to->poll();
        for (std::unique_ptr<Stream>* end : {&from, &to}) {
            if (random.below(8) == 0) *end = std::make_unique<Stream>(std::move(**end));
        }
        const std::string_view unread = to->unread();
        ASSERT_TRUE(on_its_way.starts_with(unread)) << turn;
        const size_t taken = random.below(3) == 0 ? random.next() % (unread.size() + 1) : unread.size();
        to->consume(taken);
        on_its_way.erase(0, taken);
    }
    EXPECT_TRUE(was_full);
    for (auto& [from, to, on_its_way] : pairs) {
        from->flush();
        to->poll();
        EXPECT_EQ(to->unread(), on_its_way);
    }
}

}  // namespace
}  // namespace lair::net

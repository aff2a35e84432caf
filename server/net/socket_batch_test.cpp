#include "net/socket_batch.h"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <deque>
#include <vector>

#include "core/random.h"
#include "net/socket_link.h"

namespace lair::net {
namespace {

// With io_uring, and with a call for each socket.
class Batched : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        batch = GetParam() ? make_socket_batch() : std::make_unique<LinkBatch>();
        if (!batch) GTEST_SKIP() << "io_uring is not allowed here";
    }

    // Link 2n and link 2n + 1 are the ends of one connection.
    void connect(size_t pairs) {
        for (; pairs > 0; --pairs) {
            std::array<int, 2> ends{};
            ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
            for (const int end : ends)
                links.push_back(owned.emplace_back(make_tcp_link(closer, {end, {}})).get());
        }
    }

    Loop loop;
    Closer closer{loop, std::chrono::seconds(1)};
    std::unique_ptr<LinkBatch> batch;
    std::vector<std::unique_ptr<SocketLink>> owned;
    std::vector<Link*> links;
};

// There are more links than one call takes, and messages on both sides of each size that matters.
TEST_P(Batched, EveryMessageArrivesOnceAndInOrderThoughSocketsFill) {
    connect(80);
    Random random{1};
    std::vector<std::deque<std::string>> awaited(links.size());
    bool was_full = false;
    for (int turn = 0; turn < 800; ++turn) {
        std::vector<LinkBatch::Packet> packets;
        for (size_t index = 0; index < links.size(); ++index) {
            packets.push_back({links[index]});
            if (turn >= 600 || random.below(index < 4 ? 50 : 3) == 0) continue;
            const size_t size = 1 + random.below(random.below(2) == 0 && index < 4 ? 4000 : 300);
            packets.back().message = awaited[index ^ 1].emplace_back(size, static_cast<char>(random.next()));
        }
        batch->flush(packets);
        was_full = was_full || links[0]->queued() > 0;
        if (turn > 100 && turn < 500) continue;
        batch->poll(links);
        for (size_t index = 0; index < links.size(); ++index) {
            for (Link::Incoming in = links[index]->next(); in.status != Link::Status::kNothing;
                 in = links[index]->next()) {
                ASSERT_EQ(in.message, awaited[index].at(0));
                awaited[index].pop_front();
            }
        }
    }
    EXPECT_TRUE(was_full);
    for (const auto& rest : awaited) EXPECT_TRUE(rest.empty());
}

TEST_P(Batched, TheEndOfOneConnectionShowsAfterItsLastMessageAndSparesTheOthers) {
    connect(2);
    batch->flush(std::array{LinkBatch::Packet{links[0], "last"}});
    shutdown(owned[0]->stream().descriptor(), SHUT_RDWR);
    batch->flush(std::array{LinkBatch::Packet{links[1], "too late"}, LinkBatch::Packet{links[2], "other"}});
    EXPECT_EQ(links[1]->queued(), 0U);
    batch->poll(links);
    EXPECT_EQ(links[1]->next().message, "last");
    EXPECT_EQ(links[1]->next().status, Link::Status::kGone);
    EXPECT_EQ(links[3]->next().message, "other");
    EXPECT_EQ(links[3]->next().status, Link::Status::kNothing);
}

TEST_P(Batched, ASharedTailIsNotCopiedAndKeepsItsPlaceAmongMessages) {
    connect(1);
    const auto tail = std::make_shared<const std::string>(1 << 20, 't');
    links[0]->send("a");
    links[0]->send_shared("head", tail);
    batch->flush(std::array{LinkBatch::Packet{links[0], "z"}});
    EXPECT_EQ(tail.use_count(), 2);
    const std::string expected = std::string("\1a\x84\x80\x40") + "head" + *tail + "\1z";
    Stream& stream = owned[1]->stream();
    for (int turn = 0; turn < 1000 && stream.unread().size() < expected.size(); ++turn) {
        batch->flush(std::array{LinkBatch::Packet{links[0]}});
        batch->poll(links);
    }
    EXPECT_TRUE(stream.unread() == expected);
    EXPECT_EQ(tail.use_count(), 1);
}

INSTANTIATE_TEST_SUITE_P(Sockets, Batched, testing::Bool(),
                         [](const auto& uses_ring) { return uses_ring.param ? "io_uring" : "plain"; });

}  // namespace
}  // namespace lair::net

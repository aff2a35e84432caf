#include "host/rooms/balancing.h"

#include <gtest/gtest.h>

namespace lair::host {
namespace {

// Also checks that a second look moves nothing.
std::vector<size_t> threads_after(std::vector<RoomLoad> rooms, size_t threads) {
    std::vector<std::vector<size_t>> looks(2);
    for (std::vector<size_t>& look : looks) {
        balance(rooms, threads);
        for (const RoomLoad& room : rooms) look.push_back(room.thread);
    }
    EXPECT_EQ(looks[0], looks[1]);
    return looks[0];
}

using Threads = std::vector<size_t>;

TEST(Balancing, QuietRoomsLeaveAnOverloadedOne) {
    EXPECT_EQ(threads_after({{0, 0.01}, {0, 2.4}, {0, 0.02}, {1, 0.01}}, 2), (Threads{1, 0, 1, 1}));
}

TEST(Balancing, NothingMovesWhileNoThreadIsBusyOrThereIsOnlyOne) {
    EXPECT_EQ(threads_after({{0, 0.2}, {0, 0.2}}, 2), (Threads{0, 0}));
    EXPECT_EQ(threads_after({{0, 2}, {0, 0.1}}, 1), (Threads{0, 0}));
}

TEST(Balancing, TwoOverloadedRoomsGetAThreadEach) {
    EXPECT_EQ(threads_after({{0, 1.5}, {0, 1.2}}, 2), (Threads{0, 1}));
}

TEST(Balancing, AThreadThatKeepsUpIsNotOverloadedToRelieveAnother) {
    EXPECT_EQ(threads_after({{0, 3}, {0, 0.4}, {0, 0.1}, {1, 0.7}}, 2), (Threads{0, 0, 1, 1}));
}

}  // namespace
}  // namespace lair::host

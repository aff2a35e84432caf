#include "wire/framing.h"

#include <gtest/gtest.h>

namespace lair::wire {
namespace {

TEST(Framing, AFrameIsWholeOnlyWithItsLastByte) {
    const std::string message(300, 'x');
    std::string bytes;
    append_frame(bytes, message);
    ASSERT_EQ(bytes.substr(0, 2), "\xac\x02");
    for (size_t size = 0; size < bytes.size(); ++size) {
        std::string_view part(bytes.data(), size);
        EXPECT_EQ(take_frame(part, 300).status, Frame::Status::kIncomplete);
        EXPECT_EQ(part.size(), size);
    }
    append_frame(bytes, "");
    std::string_view stream = bytes;
    EXPECT_EQ(take_frame(stream, 300).message, message);
    EXPECT_EQ(take_frame(stream, 300).status, Frame::Status::kWhole);
    EXPECT_TRUE(stream.empty());
}

TEST(Framing, ALengthPastTheLimitIsRefusedOnItsPrefix) {
    std::string_view just_over = "\x81\x20";
    EXPECT_EQ(take_frame(just_over, 4096).status, Frame::Status::kTooLarge);
    std::string_view endless = "\x80\x80\x80\x80\x80";
    EXPECT_EQ(take_frame(endless, 4096).status, Frame::Status::kTooLarge);
}

}  // namespace
}  // namespace lair::wire

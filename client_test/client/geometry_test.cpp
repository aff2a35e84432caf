#include "client/geometry.h"

#include <gtest/gtest.h>

#include "client/test_messages.h"

namespace lair::client {
namespace {

TEST(ClearLine, AWallHidesWhatIsBehindItButNotItself) {
    const View view = test::view_of("", {".....", "..#..", "....."});
    EXPECT_FALSE(has_line_of_sight(view, {0.5, 1.5}, {4.5, 1.5}));
    EXPECT_FALSE(has_line_of_sight(view, {4.5, 2.5}, {0.5, 0.5}));
    EXPECT_FALSE(has_line_of_sight(view, {2.5, 2.5}, {2.5, 0.5}));
    EXPECT_TRUE(has_line_of_sight(view, {0.5, 1.5}, {2.5, 1.5}));
    EXPECT_TRUE(has_line_of_sight(view, {0.5, 0.5}, {4.5, 0.9}));
    EXPECT_TRUE(has_line_of_sight(view, {1.5, 1.5}, {1.5, 1.5}));
}

TEST(ClearLine, ADoorHidesUntilItOpens) {
    View view = test::view_of("map {doors {x: 1 width: 1 height: 1}}", {"..."});
    EXPECT_FALSE(has_line_of_sight(view, {0.5, 0.5}, {2.5, 0.5}));
    view.apply(test::snapshot("tick: 1 room {open_doors: 0}"));
    EXPECT_TRUE(has_line_of_sight(view, {0.5, 0.5}, {2.5, 0.5}));
}

}  // namespace
}  // namespace lair::client

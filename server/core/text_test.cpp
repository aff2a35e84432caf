#include "core/text.h"

#include <gtest/gtest.h>

namespace lair {
namespace {

TEST(Printable, KeepsEveryScriptAndSpellsOutWhatIsNotUtf8) {
    EXPECT_EQ(printable("aé狼🐺"), "aé狼🐺");
    EXPECT_EQ(printable("\x9b[\xff"), R"(\x9b[\xff)");
    EXPECT_EQ(printable("\xe7\x8b!"), R"(\xe7\x8b!)") << "cut short";
    EXPECT_EQ(printable("\xc0\x9b"), R"(\xc0\x9b)") << "an overlong escape";
    EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)") << "a surrogate";
}

}  // namespace
}  // namespace lair

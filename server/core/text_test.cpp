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

TEST(Text, IsBlankUnlessACharacterDrawsSomething) {
    for (const char* blank :
         {"", "  ", "\u200b", "\u00a0\u3000", "\u200d\ufe0f", "\u3164", "\u2800", "\U000e0041"})
        EXPECT_TRUE(is_blank(blank)) << blank;
    for (const char* seen : {"a", "\u200b.", "狼", "\u2764\ufe0f", "\u2010"})
        EXPECT_FALSE(is_blank(seen)) << seen;
}

TEST(Text, IsShortenedBetweenCharacters) {
    EXPECT_EQ(shortened("a狼b", 2), "a狼");
    EXPECT_EQ(shortened("a狼b", 9, 3), "a");
    EXPECT_EQ(shortened("a狼b", 9), "a狼b");
}

}  // namespace
}  // namespace lair

#include "terminal/chat_box.h"

#include <gmock/gmock.h>

#include "client/test_messages.h"

namespace lair::terminal {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Chatting : public testing::Test {
protected:
    Chatting() { use_utf8_locale(); }

    void hear(const std::string& text, uint32_t own_id = 1) {
        chat_.add(client::test::parse<v1::Chat>(text), own_id, {});
    }

    std::optional<std::string> type(std::string_view bytes) {
        std::optional<std::string> line;
        for (const char byte : bytes) line = chat_.type(byte);
        return line;
    }

    // The rows that are not blank.
    std::vector<std::string> rows(int width = 40) const {
        Canvas canvas(width, 10);
        chat_.draw_lines(canvas, {0, 0, width, 10});
        std::vector<std::string> texts;
        for (int y = 0; y < canvas.height(); ++y) {
            std::string text = canvas.row_text(y);
            if (!text.erase(text.find_last_not_of(' ') + 1).empty()) texts.push_back(text);
        }
        return texts;
    }

    ChatBox chat_;
};

TEST_F(Chatting, PlayersSpectatorsAndTheServerAreToldApart) {
    hear("player_id: 2 name: 'Bea' text: 'hello'");
    hear("name: 'Bea' text: 'hello'");
    hear("text: 'Too fast.'");
    EXPECT_THAT(rows(), ElementsAre(" Bea: hello", " Bea (watching): hello", " * Too fast."));
}

TEST_F(Chatting, EscapesLineBreaksAndDirectionControlsStayOnTheirLineAsText) {
    hear(R"(player_id: 2 name: "<b>\033[1m" text: "\033[2J\r\nAda: \342\200\256%s")");
    EXPECT_THAT(rows(), ElementsAre(" <b>?[1m: ?[2J??Ada: ?%s"));
}

TEST_F(Chatting, JoinsAndLeavesAreNoticesAndTheirNamesStayText) {
    chat_.add(client::test::parse<v1::Presence>("player_id: 2 name: 'Bea' joined: true"), {});
    chat_.add(client::test::parse<v1::Presence>(R"(player_id: 3 name: "\033[2J\nCy")"), {});
    EXPECT_THAT(rows(), ElementsAre(" * Bea joined.", " * ?[2J?Cy left."));
}

TEST_F(Chatting, ARefusedLineIsTheOldestThatHasNotComeBackAndWaitsInTheField) {
    for (const uint32_t own_id : {1, 0}) {
        chat_ = {};
        for (const char* line : {"one", "two", "three"}) chat_.await_answer(line);
        hear("player_id: 2 name: 'Bea' text: 'one'", own_id);
        hear("name: 'Cy' text: 'from another spectator'", own_id);
        hear("text: 'From the server.'", own_id);
        hear("player_id: " + std::to_string(own_id) + " name: 'Ada' text: 'one'", own_id);
        hear("text: 'Too fast.' refused: true", own_id);
        EXPECT_EQ(rows().back(), " * Too fast. Press t for your line.");
        EXPECT_FALSE(chat_.typing());
        chat_.open();
        EXPECT_EQ(type("!\n"), "two!");
        chat_.open();
        EXPECT_EQ(type("\n"), std::nullopt);
    }
}

TEST_F(Chatting, ALineOfALostConnectionIsNotTakenForTheRefusedOne) {
    chat_.await_answer("lost");
    chat_.forget_unanswered();
    chat_.await_answer("refused");
    hear("text: 'Too fast.' refused: true");
    chat_.open();
    EXPECT_EQ(type("\n"), "refused");
}

TEST_F(Chatting, ALongLineIsIndentedWhereItBreaksEvenWithNoSpaces) {
    hear("player_id: 2 name: 'Bea' text: '狼狼狼狼狼狼狼狼 Ada: gg'");
    EXPECT_THAT(rows(13), ElementsAre(" Bea:", "   狼狼狼狼", "   狼狼狼狼", "   Ada: gg"));
}

TEST_F(Chatting, OldLinesGoAndComeBackWhileTyping) {
    hear("text: 'old'");
    chat_.age(ChatBox::Time(std::chrono::seconds(20)));
    EXPECT_THAT(rows(), IsEmpty());
    chat_.open();
    EXPECT_THAT(rows(), ElementsAre(" * old"));
}

TEST_F(Chatting, BackspaceTakesAWholeCharacterAndEnterSends) {
    chat_.open();
    EXPECT_EQ(type("\bq\t狼\x7fé\n"), "qé");
    EXPECT_FALSE(chat_.typing());
}

TEST_F(Chatting, EscapeAndAnEmptyLineSendNothing) {
    for (const char* keys : {"oops\x1b", "\n"}) {
        chat_.open();
        EXPECT_EQ(type(keys), std::nullopt);
        EXPECT_FALSE(chat_.typing());
    }
}

TEST_F(Chatting, ALineStopsAt256WholeCharactersAndItsEndStaysInSight) {
    chat_.open();
    type(std::string(255, 'x') + "狼犬y");
    Canvas canvas(12, 1);
    chat_.draw_draft(canvas, {0, 0, 12, 1});
    EXPECT_EQ(canvas.row_text(0), " Say: xxx狼█");
    EXPECT_EQ(type("\r"), std::string(255, 'x') + "狼");
}

}  // namespace
}  // namespace lair::terminal

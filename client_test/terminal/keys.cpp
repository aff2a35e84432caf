#include "terminal/keys.h"

namespace lair::terminal {
namespace {

constexpr uint32_t kButtonsWithKeys = 9;

}  // namespace

void press_key(char key, const client::View& view, Pilot& pilot) {
    switch (key) {
        case 'w': pilot.walk(view, {0, -1}); break;
        case 'a': pilot.walk(view, {-1, 0}); break;
        case 's': pilot.walk(view, {0, 1}); break;
        case 'd': pilot.walk(view, {1, 0}); break;
        case 'W': pilot.run(view, {0, -1}); break;
        case 'A': pilot.run(view, {-1, 0}); break;
        case 'S': pilot.run(view, {0, 1}); break;
        case 'D': pilot.run(view, {1, 0}); break;
        default: {
            const int button = key == ' ' ? 0 : key - '1';
            if (button >= 0 && button < int{kButtonsWithKeys} && button < view.welcome().buttons_size())
                pilot.press(button);
        }
    }
}

bool is_quit_key(char key) { return key == 'q' || key == 'Q'; }

bool is_chat_key(char key) { return key == 't' || key == '\n' || key == '\r'; }

bool is_next_player_key(char key) { return key == 'n' || key == '\t'; }

std::string key_of_button(uint32_t button) {
    if (button >= kButtonsWithKeys) return {};
    return button == 0 ? "space" : std::to_string(button + 1);
}

}  // namespace lair::terminal

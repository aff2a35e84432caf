// lair-play: plays any Lair world in a terminal.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "terminal/canvas.h"
#include "terminal/play.h"

int main(int argc, char** argv) try {
    std::string address = "127.0.0.1:7777";
    lair::v1::Hello hello;
    const char* user = std::getenv("USER");
    hello.set_name(user != nullptr && *user != '\0' ? user : "player");

    CLI::App app("Plays a Lair world in the terminal. The keys are on the screen.");
    app.add_option("--connect", address, "The server")->type_name("HOST:PORT")->capture_default_str();
    app.add_option("--world", *hello.mutable_world(), "The world to join; by default the server's first");
    app.add_option("--room", *hello.mutable_room(),
                   "The code of a room, as another player's title bar shows it");
    app.add_option("--name", *hello.mutable_name(), "What others see you as")->capture_default_str();
    app.add_option("--class", *hello.mutable_player_class(),
                   "What to play as; by default the world's first class");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 1;
    }

    lair::client::Client client(address, hello);
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
        throw std::runtime_error("this needs a terminal; for scripts there is lair-bots");
    }
    lair::terminal::use_utf8_locale();
    if (const auto why = lair::terminal::play(client)) throw std::runtime_error(*why);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "lair-play: " << error.what() << "\n";
    return 1;
}

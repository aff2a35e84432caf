#include "app/commands.h"

#include <CLI/CLI.hpp>
#include <iostream>

namespace lair::app {

int run(int argc, char** argv) {
    int status = 0;
    CLI::App app("Lair, a multiplayer game server for games with monsters.", "lair");
    app.set_version_flag("--version", LAIR_VERSION);
    app.require_subcommand(0, 1);
    add_server_commands(app);
    add_tool_commands(app, status);
    if (argc == 1) {
        std::cerr << app.help();
        return 1;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& fault) {
        return app.exit(fault) == 0 ? 0 : 1;
    }
    return status;
}

}  // namespace lair::app

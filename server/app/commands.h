// The commands of `lair`. Each runs as it is parsed.
#pragma once

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace lair::app {

// Those that host, or that speak to a server.
void add_server_commands(CLI::App& app);
// Those that work on files. Some have an exit status of their own.
void add_tool_commands(CLI::App& app, int& status);

// Gives the exit status.
int run(int argc, char** argv);

}  // namespace lair::app

// The command line of `lair`.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "content/map_file.h"
#include "core/text.h"
#include "host/server.h"
#include "tools/check_command.h"
#include "tools/graph_command.h"
#include "tools/map_command.h"
#include "tools/new_command.h"
#include "tools/path_command.h"
#include "tools/test_command.h"

namespace lair::app {
namespace {

// A build tree has the same layout as an installation.
std::filesystem::path shipped_worlds() {
    return weakly_canonical(std::filesystem::read_symlink("/proc/self/exe").parent_path() /
                            "../share/lair/worlds");
}

void add_collision_flag(CLI::App& command, std::vector<std::string>& rules) {
    command
        .add_option("--collision", rules,
                    "The walls of a Tiled map: layer:NAME, objects:NAME, property:NAME or shapes")
        ->type_name("RULE")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void add_world_flags(CLI::App& command, host::WorldOptions& options) {
    options.library = shipped_worlds();
    command.add_option("--map", options.map, "Use this map in place of the world's own")->type_name("FILE");
    add_collision_flag(command, options.collision);
    command.add_option("--set", options.settings, "Change a value of the world's [vars]")
        ->type_name("[WORLD:]VAR=VALUE")
        ->delimiter(',')
        ->allow_extra_args(false);
}

// --hello-seconds is also LAIR_HELLO_SECONDS.
void add_environment_names(CLI::App& command) {
    for (CLI::Option* option : command.get_options()) {
        if (option == command.get_help_ptr()) continue;
        std::string name = "LAIR_" + option->get_single_name();
        std::transform(name.begin(), name.end(), name.begin(),
                       [](char c) { return c == '-' ? '_' : static_cast<char>(std::toupper(c)); });
        option->envname(name);
    }
}

void add_serve(CLI::App& app) {
    constexpr double kLargestSeed = 1e18;
    auto options = std::make_shared<host::ServerOptions>();
    CLI::App& command = *app.add_subcommand("serve", "Host worlds");
    const auto add_limit = [&](const char* flag, int32_t& value, const char* help) {
        command.add_option(flag, value, help)->check(CLI::Range(1, limits::kSeconds))->capture_default_str();
    };
    command
        .add_option("worlds", options->worlds.worlds,
                    "Shipped worlds' names, or paths; by default all playable ones")
        ->delimiter(',');
    add_world_flags(command, options->worlds);
    command.add_option("--seed", options->seed, "The random seed; by default a new one")
        ->check(CLI::Range(0.0, kLargestSeed));
    command.add_option("--bind", options->bind, "The address to listen on")->capture_default_str();
    command.add_option("--port", options->port, "The game's TCP port; 0 picks a free one")
        ->capture_default_str();
    command.add_option("--trusted-cidr", options->trusted_networks, "A network with no limit on connections")
        ->type_name("NET")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_limit("--connections-per-address", options->connections_per_address, "The most from one address");
    add_limit("--hello-seconds", options->hello_seconds, "Time for a new connection to say Hello");
    add_limit("--silence-seconds", options->silence_seconds, "Time that a client may send nothing");
    add_limit("--stall-seconds", options->stall_seconds, "Time that a client may read nothing");
    add_environment_names(command);
    command.callback([options] { host::serve(*options); });
}

void add_check(CLI::App& app) {
    auto options = std::make_shared<host::WorldOptions>();
    CLI::App& command = *app.add_subcommand("check", "Find the faults in a world");
    command.add_option("world", options->worlds, "A shipped world's name, or a path")->required();
    add_world_flags(command, *options);
    command.callback([options] {
        for (const content::LoadedWorld& world : host::load_worlds(*options))
            tools::print_check(world, std::cout, std::cerr);
    });
}

void add_new(CLI::App& app) {
    auto folder = std::make_shared<std::filesystem::path>();
    CLI::App& command = *app.add_subcommand("new", "Make a small world to start from");
    command.add_option("dir", *folder, "A new or empty folder")->required();
    command.callback([folder] { tools::create_world(*folder, shipped_worlds(), std::cout); });
}

void add_test(CLI::App& app, int& status) {
    auto options = std::make_shared<tools::TestOptions>();
    options->library = shipped_worlds();
    CLI::App& command = *app.add_subcommand("test", "Play a world's behaviour tests");
    command.add_option("world", options->world, "A shipped world's name, or a path")->required();
    command.add_option("--only", options->only, "Only the tests with this in their name");
    command.add_flag("--trace", options->trace, "Print every transition");
    command.callback([options, &status] { status = tools::run_tests(*options, std::cout); });
}

void add_graph(CLI::App& app) {
    struct Options {
        std::string world;
        std::string behaviour;
        std::string format = "dot";
    };
    auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("graph", "Draw a behaviour's states, for Graphviz or Mermaid");
    command.add_option("world", options->world, "A shipped world's name, or a path")->required();
    command.add_option("behaviour", options->behaviour, "One of its behaviours")->required();
    command.add_option("--format", options->format, "The language to write")
        ->check(CLI::IsMember({"dot", "mermaid"}))
        ->capture_default_str();
    command.callback([options] {
        std::cout << tools::draw_behaviour(
            options->world, options->behaviour, shipped_worlds(),
            options->format == "dot" ? tools::GraphFormat::kDot : tools::GraphFormat::kMermaid);
    });
}

void add_map(CLI::App& app) {
    struct Options {
        std::filesystem::path map;
        std::vector<std::string> collision;
        bool json = false;
    };
    auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("map", "Show a map as the server sees it");
    command.add_option("file", options->map, "A .tmx, .tmj, .json, .map or .txt map")->required();
    add_collision_flag(command, options->collision);
    command.add_flag("--json", options->json, "Print one JSON object");
    command.callback([options] {
        tools::print_map(tools::load_named_map(options->map, options->collision, std::cerr), options->json,
                         std::cout);
    });
}

void add_path(CLI::App& app, int& status) {
    struct Options {
        std::filesystem::path map;
        std::filesystem::path scenario;
        std::vector<std::string> collision;
        bool json = false;
    };
    auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("path", "Run the server's path search over a Moving AI scenario");
    command.add_option("map", options->map, "The map")->required();
    command.add_option("--scen", options->scenario, "The .scen file")->required();
    add_collision_flag(command, options->collision);
    command.add_flag("--json", options->json, "Print one JSON object");
    command.callback([options, &status] {
        const content::MapFile file = tools::load_named_map(options->map, options->collision, std::cerr);
        status = tools::run_path(file.grid, options->scenario, options->json, std::cout, std::cerr);
    });
}

int run(int argc, char** argv) {
    int status = 0;
    CLI::App app("Lair, a multiplayer game server for games with monsters.", "lair");
    app.set_version_flag("--version", LAIR_VERSION);
    app.require_subcommand(0, 1);
    add_serve(app);
    add_new(app);
    add_check(app);
    add_test(app, status);
    add_graph(app);
    add_map(app);
    add_path(app, status);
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

}  // namespace
}  // namespace lair::app

int main(int argc, char** argv) {
    try {
        return lair::app::run(argc, argv);
    } catch (const lair::content::Error& fault) {
        std::cerr << fault.what() << '\n';
    } catch (const std::exception& fault) {
        std::cerr << "lair: " << lair::printable(fault.what()) << '\n';
    }
    return 1;
}

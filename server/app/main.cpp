// The command line of `lair`.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "content/map_file.h"
#include "core/text.h"
#include "host/commands.h"
#include "host/server.h"
#include "tools/check_command.h"
#include "tools/graph_command.h"
#include "tools/map_command.h"
#include "tools/new_command.h"
#include "tools/path_command.h"
#include "tools/replay_command.h"
#include "tools/test_command.h"

namespace lair::app {
namespace {

// A build tree has the same layout as an installation.
std::filesystem::path shipped(const char* folder) {
    return weakly_canonical(std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../share/lair" /
                            folder);
}

std::filesystem::path shipped_worlds() { return shipped("worlds"); }

// Given once for each item, or with commas between them.
template <class Item>
CLI::Option* add_list(CLI::App& command, const char* flag, std::vector<Item>& items, const char* type,
                      const char* help) {
    return command.add_option(flag, items, help)->type_name(type)->delimiter(',')->allow_extra_args(false);
}

void add_collision_flag(CLI::App& command, std::vector<std::string>& rules) {
    add_list(command, "--collision", rules, "RULE",
             "The walls of a Tiled map: layer:NAME, objects:NAME, property:NAME or shapes");
}

void add_world_flags(CLI::App& command, host::WorldOptions& options) {
    options.library = shipped_worlds();
    command.add_option("--map", options.map, "Use this map in place of the world's own")->type_name("FILE");
    add_collision_flag(command, options.collision);
    add_list(command, "--set", options.settings, "[WORLD:]VAR=VALUE", "Change a value of the world's [vars]");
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

void add_network_flags(CLI::App& command, host::ServerOptions& options) {
    command.add_option("--bind", options.bind, "The address of the game's ports");
    command.add_option("--port", options.port, "The game over TCP; 0 picks a free port");
    command.add_option("--http-port", options.http_port, "The browser client, and the game over WebSocket");
    command.add_option("--admin-bind", options.admin_bind, "The address of the admin port");
    command.add_option("--admin-port", options.admin_port, "Metrics, the debugger and the admin routes");
    command.add_option("--web", options.web, "Serve the pages in this folder")->check(CLI::ExistingDirectory);
    add_list(command, "--allow-origin", options.origins, "ORIGIN", "Another site whose pages may play, or *");
    add_list(command, "--trusted-cidr", options.trusted_networks, "NET",
             "A network whose addresses have no limits");
    add_list(command, "--proxy-cidr", options.proxy_networks, "NET",
             "Proxies whose X-Forwarded-For is believed");
    command.add_option("--admin-token-file", options.admin_token_file, "In place of LAIR_ADMIN_TOKEN")
        ->type_name("FILE");
    add_list(command, "--secret-file", options.secret_files, "FILE",
             "In place of LAIR_SECRET and LAIR_OLD_SECRET: joining needs a token");
    command.add_option("--audience", options.audience, "The 'aud' that join tokens must have");
}

void add_limit_flags(CLI::App& command, host::ServerOptions& options) {
    const auto add_limit = [&](const char* flag, int32_t& value, const char* help, int32_t least = 1) {
        command.add_option(flag, value, help)->check(CLI::Range(least, limits::kSeconds));
    };
    add_limit("--connections-per-address", options.connections_per_address, "The most from one address");
    add_limit("--joins-per-minute", options.joins_per_minute, "The most from one address");
    add_limit("--rooms-per-minute", options.rooms_per_minute, "The most that one address opens");
    add_limit("--max-rooms", options.max_rooms, "The most rooms open at once");
    add_limit("--hello-seconds", options.hello_seconds, "Time for a Hello or an HTTP request to arrive");
    add_limit("--silence-seconds", options.silence_seconds, "Time that a client may send nothing");
    add_limit("--stall-seconds", options.stall_seconds, "Time that a client may read nothing");
    add_limit("--seat-seconds", options.seat_seconds, "Time that a dropped player's seat is kept", 0);
    add_limit("--empty-seconds", options.empty_seconds,
              "Time that a new room, or an allocated server, waits for players");
    add_limit("--drain-seconds", options.drain_seconds, "Time for the last messages to go out on stopping",
              0);
}

void add_serve(CLI::App& app) {
    constexpr double kLargestSeed = 1e18;
    constexpr int32_t kMostThreads = 1024;
    auto options = std::make_shared<host::ServerOptions>();
    CLI::App& command = *app.add_subcommand("serve", "Host worlds");
    command
        .add_option("worlds", options->worlds.worlds,
                    "Shipped worlds' names, or paths; by default all playable ones")
        ->delimiter(',');
    add_world_flags(command, options->worlds);
    command.add_flag("--watch", options->watch, "Reload whenever a world's file is saved");
    command.add_option("--seed", options->seed, "Every room's random seed; by default each has a new one")
        ->check(CLI::Range(0.0, kLargestSeed));
    command
        .add_option("--threads", options->threads,
                    "Tick threads; by default one for each CPU that it may use")
        ->check(CLI::Range(0, kMostThreads));
    command.add_option("--data", options->data, "Record every room in this folder, and recover those in it")
        ->type_name("DIR");
    command.option_defaults()->always_capture_default();
    command.add_option("--data-megabytes", options->data_megabytes, "Past this, the oldest recordings go")
        ->check(CLI::PositiveNumber);
    command.add_option("--log-format", options->log_format, "The log's form")
        ->check(CLI::IsMember({"text", "json"}));
    add_network_flags(command, *options);
    add_limit_flags(command, *options);
    add_environment_names(command);
    command.callback([options] {
        if (options->web.empty()) options->web = shipped("web");
        host::serve(*options);
    });
}

void add_token(CLI::App& app) {
    auto options = std::make_shared<host::TokenOptions>();
    CLI::App& command = *app.add_subcommand("token", "Make a join token");
    add_list(command, "--secret-file", options->secret_files, "FILE", "In place of LAIR_SECRET");
    command.add_option("--audience", options->audience, "The server's --audience");
    add_environment_names(command);
    command.add_option("--subject", options->subject, "The account")->required();
    command.add_option("--seconds", options->seconds, "Time until it expires")->capture_default_str();
    command.add_option("--world", options->world, "The only world that it is for");
    command.add_option("--room", options->room,
                       "The only room that it is for, which is made if it is absent");
    command.add_option("--name", options->name, "The player's name");
    command.add_option("--class", options->player_class, "The player's class");
    add_list(command, "--stat", options->stats, "NAME=VALUE", "A starting stat");
    command.add_option("--count", options->count, "So many tokens, for SUBJECT-1 and on")
        ->check(CLI::Range(1, limits::kSeconds));
    command.callback([options] { host::print_tokens(*options, std::cout); });
}

void add_health(CLI::App& app) {
    auto options = std::make_shared<host::ServerOptions>();
    CLI::App& command = *app.add_subcommand("health", "Exit 0 if the server on this machine is healthy");
    command.add_option("--bind", options->bind, "The server's")->capture_default_str();
    command.add_option("--http-port", options->http_port, "The server's")->capture_default_str();
    add_environment_names(command);
    const CLI::Option* ready = command.add_flag("--ready")->description("It must also be taking players");
    command.callback(
        [options, ready] { host::require_health(options->bind, options->http_port, ready->count() > 0); });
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

void add_replay(CLI::App& app, int& status) {
    auto options = std::make_shared<tools::ReplayOptions>();
    auto server = std::make_shared<host::ServerOptions>(
        host::ServerOptions{.threads = 1, .port = 0, .http_port = 0, .admin_port = 0});
    options->library = shipped_worlds();
    CLI::App& command = *app.add_subcommand("replay", "List, verify or explain what `serve --data` recorded");
    command.add_option("path", options->path, "A --data folder, or a room's folder within one")->required();
    CLI::Option* verify =
        command.add_flag("--verify", options->verify, "Simulate it again and compare every hash");
    CLI::Option* why =
        command.add_option("--why", options->why, "Print a monster's transitions: 7, wolf#7, or every wolf")
            ->type_name("ENTITY");
    CLI::Option* with =
        command.add_option("--with", options->with, "Find the first decision that this world changes")
            ->type_name("WORLD");
    CLI::Option* debug = command.add_flag("--debug")
                             ->description("Show it in the browser's debugger")
                             ->excludes(verify, why, with);
    command.add_option("--admin-port", server->admin_port, "The debugger's port; by default a free one")
        ->needs(debug);
    command.add_option("--web", server->web, "Serve the pages in this folder")
        ->check(CLI::ExistingDirectory)
        ->needs(debug);
    command.callback([options, server, debug, &status] {
        if (debug->count() == 0) {
            status = tools::run_replay(*journal::real_disk(), *options, std::cout);
            return;
        }
        server->recordings = options->path.empty() ? "." : options->path;
        if (server->web.empty()) server->web = shipped("web");
        host::serve(*server);
    });
}

int run(int argc, char** argv) {
    int status = 0;
    CLI::App app("Lair, a multiplayer game server for games with monsters.", "lair");
    app.set_version_flag("--version", LAIR_VERSION);
    app.require_subcommand(0, 1);
    add_serve(app);
    add_token(app);
    add_health(app);
    add_new(app);
    add_check(app);
    add_test(app, status);
    add_graph(app);
    add_map(app);
    add_path(app, status);
    add_replay(app, status);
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

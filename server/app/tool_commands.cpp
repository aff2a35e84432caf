#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "content/maps/map_file.h"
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
    auto options = std::make_shared<tools::NewOptions>();
    options->library = shipped_worlds();
    options->docs = shipped("docs/games");
    CLI::App& command = *app.add_subcommand("new", "Make a small world to start from");
    command.add_option("dir", options->folder, "A new or empty folder")->required();
    CLI::Option* from =
        command.add_option("--from", options->from, "Start from this shipped world")->type_name("WORLD");
    CLI::Option* editor_files =
        command.add_flag("--editor-files")
            ->description("Only bring the editors' files of the world in dir up to date")
            ->excludes(from);
    command.callback([options, editor_files] {
        if (editor_files->count() == 0) {
            tools::create_world(*options, std::cout);
        } else {
            tools::refresh_editor_files(*options, std::cout);
        }
    });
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
    CLI::App& command = *app.add_subcommand("map", "Show a map, or a world's maps, as the server sees them");
    command.add_option("file", options->map, "A .tmx, .tmj, .json, .map or .txt map, or a world")->required();
    add_collision_flag(command, options->collision);
    command.add_flag("--json", options->json, "Print one JSON object");
    command.callback([options] {
        if (tools::names_world(options->map)) {
            const content::LoadedWorld world = content::load_world(
                options->map, {.library = shipped_worlds(), .collision = options->collision});
            for (const std::string& remark : world.remarks) std::cerr << remark << '\n';
            return tools::print_maps(*world.definition, options->json, std::cout);
        }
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
    CLI::Option* why = command
                           .add_option("--why", options->why,
                                       "Print a monster's transitions and death: 7, wolf#7, or every wolf; "
                                       "what befell a player: 2 or Ada; or with "
                                       "`script`, the scripts' prints and errors")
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
        server->shipped_web = shipped("web");
        host::serve(*server);
    });
}

}  // namespace

void add_tool_commands(CLI::App& app, int& status) {
    add_new(app);
    add_check(app);
    add_test(app, status);
    add_graph(app);
    add_map(app);
    add_path(app, status);
    add_replay(app, status);
}

}  // namespace lair::app

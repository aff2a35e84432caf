#include <algorithm>
#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "host/commands.h"
#include "host/server.h"

namespace lair::app {
namespace {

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
             "Proxies whose X-Forwarded-For is believed, as that of loopback is");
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
    add_limit("--resume-seconds", options.resume_seconds, "Time that a dropped player's seat is kept", 0);
    add_limit("--empty-seconds", options.empty_seconds,
              "Time that an empty private room, or an allocated server, waits for players");
    add_limit("--drain-seconds", options.drain_seconds,
              "Time for the last messages and results to go out on stopping", 0);
    add_limit("--lease-seconds", options.lease_seconds,
              "Time that a room keeps its characters without reaching the store", 2);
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
    command.add_flag("--no-io-uring", options->no_io_uring,
                     "Make a system call for each socket, even where io_uring is allowed");
    command.add_option("--data", options->data, "Record every room in this folder, and recover those in it")
        ->type_name("DIR");
    command
        .add_option("--database-file", options->database_file,
                    "In place of LAIR_DATABASE: the URL of the PostgreSQL that keeps characters and results")
        ->type_name("FILE");
    command.option_defaults()->always_capture_default();
    command.add_option("--data-mib", options->data_mib, "Past this, the oldest recordings go")
        ->check(CLI::PositiveNumber);
    command.add_option("--log-format", options->log_format, "The log's form")
        ->check(CLI::IsMember({"text", "json"}));
    add_network_flags(command, *options);
    add_limit_flags(command, *options);
    add_environment_names(command);
    command.callback([options] {
        options->shipped_web = shipped("web");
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
    command.add_option("--team", options->team, "The player's team");
    add_list(command, "--stat", options->stats, "NAME=VALUE", "A starting stat");
    command.add_flag("--spectate", options->spectate,
                     "Its holder may watch a world whose spectators are invited");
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

}  // namespace

void add_server_commands(CLI::App& app) {
    add_serve(app);
    add_token(app);
    add_health(app);
}

}  // namespace lair::app

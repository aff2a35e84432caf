#include "host/server.h"

#include <sched.h>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <list>
#include <random>

#include "core/spelling.h"
#include "core/text.h"
#include "host/hosted_room.h"
#include "net/tcp_listener.h"
#include "room/hello.h"

namespace lair::host {
namespace {

using room::Closing;

void prepare_process() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    // A reader of the log that goes away must not end the game.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    // Protobuf would log each string with bad UTF-8 that a client sends.
    google::protobuf::SetLogHandler(nullptr);
    // On its own thread, dropping the oldest lines when full: a log that nobody reads must not stop the game.
    constexpr size_t kQueuedLines = 1024;
    // While threads share a table of descriptors, the kernel counts references on every socket call.
    spdlog::init_thread_pool(kQueuedLines, 1, [] { unshare(CLONE_FILES); });
    spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("lair"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
}

class Server {
public:
    Server(const ServerOptions& options, const std::vector<content::LoadedWorld>& worlds)
        : options_(options),
          log_([](bool is_warning, const std::string& line) {
              spdlog::log(is_warning ? spdlog::level::warn : spdlog::level::info, "{}", line);
          }),
          addresses_(options.connections_per_address, options.trusted_networks),
          signals_(loop_, {SIGTERM, SIGINT}, [this](int) { stop(); }),
          listener_(loop_, addresses_, listener_options()) {
        const uint64_t seed = options.seed.value_or(std::random_device()());
        for (const content::LoadedWorld& world : worlds) open_room(world, seed);
        spdlog::info("listening on {}", listener_.endpoint());
    }

    void run() {
        while (true) {
            try {
                loop_.run();
                return;
            } catch (const std::exception& fault) {
                // Rooms catch their own, so this cost one connection at most.
                log_.write("internal_error", true, fmt::format("a connection failed: {}", fault.what()),
                           net::Clock::now());
            }
        }
    }

private:
    net::ListenerOptions listener_options() {
        return {options_.bind, options_.port, std::chrono::seconds(options_.hello_seconds),
                [this](net::Greeting greeting, std::string_view message, std::unique_ptr<Link> link) {
                    greet(greeting, message, std::move(link));
                },
                [this](const std::string& cause) {
                    log_.write("accept_failures", true, "cannot accept a connection: " + cause,
                               net::Clock::now());
                }};
    }

    void open_room(const content::LoadedWorld& world, uint64_t seed) {
        for (const std::string& remark : world.remarks) spdlog::warn("{}", remark);
        const std::string& name = world.definition->name;
        room::Options options{name, seed, {}, {options_.silence_seconds, options_.stall_seconds}};
        options.on_leave = [this, name](const game::Player& player, std::string_view address,
                                        const Closing& closing) {
            log_closing(fmt::format("{}#{} ({}) left {}", player.name, player.id.serial, address, name),
                        closing);
        };
        const sim::World& state =
            rooms_.emplace_back(loop_, log_, world.definition, options).room().game().world;
        spdlog::info("hosting {}: {} x {} cells, {} entities, {} ticks a second, seed {}", printable(name),
                     state.grid->width(), state.grid->height(), state.entity_count(), state.rules->tick_rate,
                     seed);
    }

    void log_closing(const std::string& who, const Closing& closing) {
        const bool is_fault =
            closing.reason != v1::Close::REASON_UNSPECIFIED && closing.reason != v1::Close::REASON_SHUTDOWN;
        const std::string reason = room::name_of(closing.reason);
        log_.write(reason, is_fault, is_fault ? fmt::format("{}: {}: {}", who, reason, closing.message) : who,
                   net::Clock::now());
    }

    void greet(net::Greeting greeting, std::string_view message, std::unique_ptr<Link> link) {
        const std::optional<Closing> refusal =
            greeting == net::Greeting::kMessage ? seat(message, link) : refusal_for(greeting);
        if (!refusal) return;
        room::send_close(*link, *refusal);
        log_closing(fmt::format("refused {}", link->address()), *refusal);
    }

    Closing refusal_for(net::Greeting greeting) const {
        switch (greeting) {
            case net::Greeting::kTooLarge: return room::frame_too_large();
            case net::Greeting::kTimedOut:
                return {v1::Close::REASON_HELLO_TIMEOUT,
                        fmt::format("No Hello came within {} s.", options_.hello_seconds)};
            case net::Greeting::kTooManyConnections:
                return {
                    v1::Close::REASON_TOO_MANY_CONNECTIONS,
                    fmt::format("One address may have {} connections.", options_.connections_per_address)};
            default: return {v1::Close::REASON_SHUTDOWN, "The server is stopping."};
        }
    }

    std::optional<Closing> seat(std::string_view message, std::unique_ptr<Link>& link) {
        v1::Hello hello;
        if (std::optional<Closing> refusal = room::read_hello(message, hello)) return refusal;
        std::vector<std::string_view> worlds;
        bool has_world = hello.world().empty();
        for (HostedRoom& hosted : rooms_) {
            worlds.emplace_back(hosted.world());
            if (!hello.world().empty() && hello.world() != hosted.world()) continue;
            has_world = true;
            if (!hello.room().empty() && hello.room() != hosted.room().code()) continue;
            const std::string address(link->address());
            std::optional<Closing> refusal = hosted.room().join(hello, link);
            if (refusal) return refusal;
            log_.write("joined", false,
                       fmt::format("{} ({}) joined {}", hello.name(), address, hosted.world()),
                       net::Clock::now());
            return std::nullopt;
        }
        if (has_world) return Closing{v1::Close::REASON_UNKNOWN_ROOM, "There is no room with that code."};
        return Closing{v1::Close::REASON_UNKNOWN_WORLD, unknown_name("world", hello.world(), worlds)};
    }

    // The loop ends once the last client has been told.
    void stop() {
        signals_.ignore();
        listener_.stop();
        for (HostedRoom& hosted : rooms_) {
            hosted.room().close(refusal_for(net::Greeting::kStopping));
            const room::Counters& counters = hosted.room().counters();
            spdlog::info("{}: {} ticks, {} snapshots sent, {} skipped", printable(hosted.world()),
                         counters.ticks, counters.snapshots, counters.skipped_snapshots);
        }
        rooms_.clear();
        spdlog::info("stopped{}{}", log_.totals().empty() ? "" : ": ", log_.totals());
    }

    const ServerOptions& options_;
    EventLog log_;
    net::AddressLimit addresses_;
    net::Loop loop_;
    net::Signals signals_;
    net::TcpListener listener_;
    std::list<HostedRoom> rooms_;
};

}  // namespace

void serve(const ServerOptions& options) {
    prepare_process();
    Server(options, load_worlds(options.worlds)).run();
}

}  // namespace lair::host
